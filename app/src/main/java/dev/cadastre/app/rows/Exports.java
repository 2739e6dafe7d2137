package dev.cadastre.app.rows;

import dev.cadastre.core.imported.DetectionExport;
import dev.cadastre.core.imported.Reported;
import dev.cadastre.engines.files.format.CsvText;
import java.util.List;

/** Reads other platforms' exports, with the CSV reader of the files source. */
public final class Exports {
    private Exports() {}

    public static List<Reported> detections(String text) {
        return DetectionExport.read(text, CsvText::forEachRow);
    }
}
