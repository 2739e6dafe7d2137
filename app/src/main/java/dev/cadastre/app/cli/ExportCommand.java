package dev.cadastre.app.cli;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(description = "Write metadata out for another tool.", sortOptions = false)
final class ExportCommand implements Callable<Integer> {
    @Override
    public Integer call() {
        throw new CadastreException(ErrorCode.USAGE, "This command is not built yet.", "Use another.");
    }
}
