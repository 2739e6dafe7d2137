package dev.cadastre.app.cli;

import dev.cadastre.core.graph.GraphJson;
import dev.cadastre.core.graph.Walk;
import dev.cadastre.core.graph.WalkRequest;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(description = "Show what a dataset or column is made from, or what is made from it.", sortOptions = false)
final class LineageCommand implements Callable<Integer> {
    @ParentCommand
    private Cli cli;

    @Mixin
    private GraphOptions graph;

    @Option(names = "--downstream", description = "Walk towards the readers, and not towards the producers.")
    private boolean downstream;

    @Option(names = "--depth", paramLabel = "N", description = "At most N steps.")
    int depth = WalkRequest.ANY_DEPTH;

    @Option(names = "--limit", paramLabel = "N", description = "At most N datasets, or columns; 10,000 by default.")
    int limit = WalkRequest.DEFAULT_LIMIT;

    @Option(names = "--indirect", description = "With --column, also follow conditions, joins and filters.")
    private boolean indirect;

    @Override
    public Integer call() {
        WalkRequest request = new WalkRequest(
                graph.dataset,
                graph.column,
                downstream ? WalkRequest.Direction.DOWNSTREAM : WalkRequest.Direction.UPSTREAM,
                depth,
                limit,
                indirect);
        return graph.answer(cli, (atlas, observed) -> {
            Walk walk = atlas.walk(observed, request);
            return new GraphOptions.Answer(
                    walk,
                    GraphJson.of(walk),
                    () -> new WalkTree(walk, cli.shell().clock().instant()).lines());
        });
    }
}
