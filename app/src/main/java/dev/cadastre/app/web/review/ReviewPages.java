package dev.cadastre.app.web.review;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.app.server.auth.Caller;
import dev.cadastre.app.server.auth.FormTokens;
import dev.cadastre.app.server.http.Query;
import dev.cadastre.app.server.http.Refusal;
import dev.cadastre.app.server.http.Replies;
import dev.cadastre.app.server.http.Route;
import dev.cadastre.app.server.review.ReviewDesk;
import dev.cadastre.app.web.Pages;
import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.project.PushSettings;
import dev.cadastre.core.project.ServerRole;
import dev.cadastre.core.review.Backlog;
import dev.cadastre.core.review.Outbox;
import dev.cadastre.core.text.Words;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The steward's pages. A refused form comes back as the page, with its reason and all that was typed. */
public final class ReviewPages {
    private static final Pattern CARD_ID = Pattern.compile("c\\p{XDigit}+");
    private static final String APPROVED = "/review/approved";

    private final Pages pages;
    private final ReviewDesk desk;
    private final FormTokens tokens = new FormTokens();

    public ReviewPages(Pages pages, ReviewDesk desk) {
        this.pages = pages;
        this.desk = desk;
    }

    public List<Route> routes() {
        return List.of(
                Route.get("/review", ServerRole.READER, this::queue),
                Route.post("/review", ServerRole.STEWARD, this::decide),
                Route.get(APPROVED, ServerRole.READER, request -> showApproved(request, null)),
                Route.post(APPROVED, ServerRole.STEWARD, desk.pushing().around(this::send)));
    }

    private void queue(Context request) {
        Query query = query(request);
        String done = query.optional("done");
        ReviewDesk.Glance last = desk.lastGlance();
        show(
                request,
                done != null && last.current() ? last : desk.glance(),
                done == null
                        ? null
                        : Query.choice("done", done, Done.values()).notice(query.required("column"), desk.isShared()),
                null);
    }

    private void decide(Context request) throws Exception {
        Listing listing = Listing.of(query(request));
        Typed typed = Typed.of(request);
        Done done = Query.choice("decision", Typed.field(request, "decision"), Done.values());
        Refusal refusal = attempt(
                request,
                desk.deciding()
                        .around(admitted -> desk.decide(
                                List.of(typed.request(
                                        done, Typed.field(request, "version"), Typed.field(request, "declared"))),
                                Caller.of(request).name())));
        if (refusal == null) {
            String next = Typed.field(request, "next");
            request.redirect(
                    listing.address(listing.page(), Words.spelling(done), typed.dataset() + "." + typed.column())
                            + (CARD_ID.matcher(next).matches() ? "#" + next : ""),
                    HttpStatus.SEE_OTHER);
        } else {
            ReviewDesk.Glance last = desk.lastGlance();
            show(request, last.current() ? last : desk.glance(), Notice.of(refusal), done == Done.EDIT ? typed : null);
        }
    }

    /** Pushing and withdrawing can both be repeated without harm, so neither needs a redirect. */
    private void send(Context request) throws Exception {
        List<Notice> result = new ArrayList<>();
        Refusal refusal = attempt(
                request,
                request.formParam("column") == null
                        ? admitted -> result.add(push(request))
                        : desk.deciding().around(admitted -> result.add(withdraw(request))));
        showApproved(request, refusal == null ? result.get(0) : Notice.of(refusal));
    }

    private Notice push(Context request) {
        String team = Typed.field(request, "team");
        Outbox.Pushed pushed =
                desk.push(team.isEmpty() ? null : team, Caller.of(request).name());
        String outcome = switch (pushed.outcome()) {
            case REBUILT -> "Pushed " + pushed.branch() + ". Open a pull request for it, unless it has one.";
            case APPENDED -> "Pushed " + pushed.branch() + ", on top of the commits that others have added to it.";
            case UNCHANGED -> "There was nothing new to push to " + pushed.branch() + ".";
            case NEEDLESS -> "There was nothing to push that the remote's default branch lacks.";
        };
        List<String> leftOut = pushed.leftOut().stream()
                .map(approval -> approval.dataset() + "." + approval.entry().name())
                .toList();
        return new Notice(
                leftOut.isEmpty(),
                leftOut.isEmpty()
                        ? outcome
                        : outcome + " Left out, since the remote's files say something else: " + Words.list(leftOut, 5)
                                + ".");
    }

    private Notice withdraw(Context request) {
        Typed typed = Typed.of(request);
        boolean pushed =
                desk.withdraw(typed.dataset(), typed.column()).stream().anyMatch(approval -> approval.branch() != null);
        return new Notice(
                true,
                "Withdrew the approval of " + typed.dataset() + "." + typed.column() + "."
                        + (pushed ? " It is still on its branch: push again, or revert it there." : ""));
    }

    /** Null when it was done. Otherwise the answer has been given the refusal's status. */
    private @Nullable Refusal attempt(Context request, Handler change) throws Exception {
        Refusal refusal;
        try {
            tokens.require(request);
            change.handle(request);
            return null;
        } catch (Refusal refused) {
            refusal = refused;
        } catch (CadastreException failure) {
            refusal = Refusal.of(failure);
        }
        Replies.begin(request, refusal);
        return refusal;
    }

    private void show(Context request, ReviewDesk.Glance glance, @Nullable Notice notice, @Nullable Typed refused) {
        pages.render(
                request,
                "review/queue.jte",
                QueueView.of(
                        heading(request, glance, notice), Listing.of(query(request)), glance, refused, desk::placeOf));
    }

    private void showApproved(Context request, @Nullable Notice notice) {
        Query query = new Query(request, "team");
        PushSettings push = desk.pushSettings();
        pages.render(
                request,
                "review/approved.jte",
                ApprovedView.of(
                        heading(request, desk.lastGlance(), notice),
                        desk.outbox().waiting(),
                        push == null ? null : push.remote(),
                        query.has("team") ? requireNonNullElse(query.optional("team"), "") : null));
    }

    private Heading heading(Context request, ReviewDesk.Glance glance, @Nullable Notice notice) {
        Backlog backlog = glance.backlog();
        return new Heading(
                desk.isShared(),
                Caller.of(request).has(ServerRole.STEWARD) ? tokens.of(request) : null,
                backlog == null ? null : backlog.items().size(),
                unmerged(),
                notice);
    }

    private @Nullable Integer unmerged() {
        try {
            return desk.unmerged();
        } catch (CadastreException storeIsDown) {
            return null;
        }
    }

    private static Query query(Context request) {
        return new Query(request, "team", "dataset", "conflicts", "page", "done", "column");
    }
}
