package dev.cadastre.app.cli;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(description = "Say whether a dataset is safe to rely on.", sortOptions = false)
final class TrustCommand implements Callable<Integer> {
    @Override
    public Integer call() {
        throw new CadastreException(ErrorCode.USAGE, "This command is not built yet.", "Use another.");
    }
}
