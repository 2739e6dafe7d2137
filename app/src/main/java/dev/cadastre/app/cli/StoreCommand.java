package dev.cadastre.app.cli;

import dev.cadastre.core.project.Project;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Words;
import dev.cadastre.store.BackupSummary;
import dev.cadastre.store.Backups;
import java.nio.file.Path;
import picocli.CommandLine.Command;

@Command(
        description = "Back up the store, or restore it.",
        subcommands = {StoreBackupCommand.class, StoreRestoreCommand.class})
final class StoreCommand extends CommandGroup {
    Backups backups() {
        return cli().stores(Project.open(cli().projectFolder())).backups();
    }

    static Json.Members json(Path file, BackupSummary backup) {
        return Json.object()
                .with("file", file.toString())
                .with("made_at", backup.madeAt())
                .with("store_version", backup.storeVersion())
                .with("rows", backup.totalRows())
                .with(
                        "tables",
                        Json.array(
                                backup.rows().entrySet(),
                                table -> Json.object()
                                        .with("name", table.getKey())
                                        .with("rows", table.getValue())));
    }

    static String contents(BackupSummary backup) {
        return Words.count(backup.totalRows(), "row") + " of "
                + Words.count(backup.rows().size(), "table");
    }
}
