package dev.cadastre.core.draft;

import dev.cadastre.core.model.Answer;
import dev.cadastre.core.model.Interview;
import dev.cadastre.core.model.Reply;
import dev.cadastre.core.proposal.Proposal;
import dev.cadastre.core.proposal.ProposalStore;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Works through an agenda. Each proposal is stored as soon as it is made, so a run that is killed loses none. */
public final class Draft {
    private Draft() {}

    /**
     * How one column ended.
     *
     * @param proposal without a model's part when the reply has no answer
     * @param reply null when no model was asked
     */
    public record Drafted(
            Task task, Proposal proposal, @Nullable Reply reply) {
        public boolean hasFailed() {
            return reply != null && reply.answer() == null;
        }
    }

    /** Those that need no model go first. */
    public static List<Drafted> run(
            Agenda agenda,
            @Nullable Interview interview,
            ProposalStore store,
            Clock clock,
            Consumer<Drafted> listener) {
        List<Drafted> all = new ArrayList<>();
        Consumer<Drafted> done = drafted -> {
            if (!(drafted.hasFailed() && drafted.task().isRetry())) {
                store.add(drafted.proposal());
            }
            all.add(drafted);
            listener.accept(drafted);
        };
        List<Task> forModel = new ArrayList<>();
        for (Task task : agenda.tasks()) {
            if (interview != null && task.route() == Task.Route.MODEL) {
                forModel.add(task);
            } else {
                done.accept(new Drafted(task, task.propose(clock.instant()), null));
            }
        }
        if (interview != null) {
            interview.askAll(forModel, task -> task.evidence().question(), (task, reply) -> {
                Answer answer = reply.answer();
                Proposal proposal = answer == null
                        ? task.propose(clock.instant())
                        : task.propose(clock.instant(), answer, interview.version());
                done.accept(new Drafted(task, proposal, reply));
            });
        }
        return all;
    }
}
