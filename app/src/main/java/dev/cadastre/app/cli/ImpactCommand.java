package dev.cadastre.app.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(description = "To be written.", sortOptions = false)
final class ImpactCommand implements Callable<Integer> {
    @Override
    public Integer call() {
        throw new UnsupportedOperationException();
    }
}
