package dev.cadastre.app.cli;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(description = "Hold back alerts for a time.", sortOptions = false)
final class SilenceCommand implements Callable<Integer> {
    @Override
    public Integer call() {
        throw new CadastreException(ErrorCode.USAGE, "This command is not built yet.", "Use another.");
    }
}
