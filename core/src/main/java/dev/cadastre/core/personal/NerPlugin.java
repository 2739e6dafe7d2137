package dev.cadastre.core.personal;

import java.nio.file.Path;

/** What the optional plugin for named-entity models provides, as a service. */
public interface NerPlugin {
    /** Loads the model in the folder, or throws a CadastreException that says what is wrong with it. */
    Recogniser load(Path modelFolder);
}
