package dev.cadastre.core.governance;

import java.nio.file.Path;
import java.util.Set;

/** What the governance files need to know of their project, whose settings in turn use the files' types. */
public interface Home {
    String FILE = "cadastre.yaml";

    Path folder();

    Set<String> sourceNames();
}
