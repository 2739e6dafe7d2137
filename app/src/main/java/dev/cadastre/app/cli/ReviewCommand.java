package dev.cadastre.app.cli;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(description = "Approve, edit or reject what machines have proposed.", sortOptions = false)
final class ReviewCommand implements Callable<Integer> {
    @Override
    public Integer call() {
        throw new CadastreException(ErrorCode.USAGE, "This command is not built yet.", "Use another.");
    }
}
