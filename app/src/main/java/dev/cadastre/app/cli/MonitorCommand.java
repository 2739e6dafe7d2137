package dev.cadastre.app.cli;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(description = "Test freshness, quality and retention now.", sortOptions = false)
final class MonitorCommand implements Callable<Integer> {
    @Override
    public Integer call() {
        throw new CadastreException(ErrorCode.USAGE, "This command is not built yet.", "Use another.");
    }
}
