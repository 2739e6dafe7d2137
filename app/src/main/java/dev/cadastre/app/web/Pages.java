package dev.cadastre.app.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.cadastre.app.server.auth.Caller;
import dev.cadastre.app.server.state.LiveProject;
import dev.cadastre.app.server.state.Snapshot;
import dev.cadastre.core.project.ServerRole;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.javalin.http.Context;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/** Renders the templates in src/main/jte, which escape whatever they print. */
public final class Pages {
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
            + "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
    private static final int WORTH_ZIPPING = 32 << 10;
    private static final Pattern GZIP = Pattern.compile("(?:^|,) *gzip *(?:,|$)");

    private final TemplateEngine templates = TemplateEngine.createPrecompiled(ContentType.Html);
    private final LiveProject live;
    private final GitWatch git;
    private final Clock clock;

    public Pages(LiveProject live, GitWatch git, Clock clock) {
        this.live = live;
        this.git = git;
        this.clock = clock;
    }

    /** The template takes two parameters, {@code frame} and {@code view}. */
    public void render(Context request, String template, Object view) {
        StringOutput html = new StringOutput();
        templates.render(template, Map.of("frame", frame(request), "view", view), html);
        byte[] body = html.toString().getBytes(UTF_8);
        if (body.length >= WORTH_ZIPPING && mayZip(request)) {
            body = zip(body);
            request.header("Content-Encoding", "gzip");
        }
        request.header("Content-Security-Policy", POLICY)
                .header("Referrer-Policy", "same-origin")
                .contentType("text/html; charset=utf-8")
                .result(body);
    }

    private Frame frame(Context request) {
        Caller caller = Caller.ifKnown(request);
        String name = caller == null || caller.isLocal() ? null : caller.name();
        if (caller == null || !caller.has(ServerRole.READER)) {
            return new Frame(name, clock.instant(), git.links(), List.of(), null, true);
        }
        Snapshot snapshot = live.snapshot();
        boolean valid = snapshot.faults().isEmpty();
        return new Frame(
                name,
                clock.instant(),
                git.links(),
                live.faults(),
                valid ? snapshot.filesReadAt() : null,
                live.storeAnswers());
    }

    /** Not when another site chose the address: the zipped length would tell it what else is on the page. */
    private static boolean mayZip(Context request) {
        return GZIP.matcher(requireNonNullElse(request.header("Accept-Encoding"), ""))
                        .find()
                && !requireNonNullElse(request.header("Sec-Fetch-Site"), "").endsWith("-site");
    }

    private static byte[] zip(byte[] body) {
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(zipped)) {
            out.write(body);
        } catch (IOException onlyMemory) {
            throw new UncheckedIOException(onlyMemory);
        }
        return zipped.toByteArray();
    }
}
