package dev.cadastre.core.shape;

import dev.cadastre.core.text.BadTextException;
import dev.cadastre.core.text.FileErrors;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.yaml.Node;
import dev.cadastre.core.yaml.YamlReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A kind of YAML file, with the version of its template. */
public final class FileFormat {
    public static final int VERSION = 1;

    private final String name;
    private final String title;
    private final Struct root;

    public FileFormat(String name, String title, Struct keys) {
        this.name = name;
        this.title = title;
        this.root = new Struct()
                .optional("version", Scalars.whole(1, VERSION), "The version of this file's template.")
                .including(keys);
    }

    /** Adds keys that get a remedy of their own, which {@link Struct#including} does not carry over. */
    public FileFormat refusing(String remedy, String... names) {
        return new FileFormat(this, root.refusing(remedy, names));
    }

    private FileFormat(FileFormat other, Struct root) {
        this.name = other.name;
        this.title = other.title;
        this.root = root;
    }

    public String name() {
        return name;
    }

    public List<String> keyNames() {
        return root.keyNames();
    }

    /** Checks a file. The result is only as sound as {@code faults} is empty, and is empty when nothing was read. */
    public Node.Mapping read(Path file, Faults faults) {
        try {
            return check(YamlReader.read(file), faults);
        } catch (BadTextException e) {
            faults.add(e.line(), e.problem(), e.remedy());
        } catch (IOException e) {
            faults.add(1, "The file cannot be read: " + FileErrors.reason(e) + ".", FileErrors.REMEDY_IF_UNREADABLE);
        }
        return empty();
    }

    /** As {@link #read}, for text that is not on disk. */
    public Node.Mapping parse(byte[] content, Faults faults) {
        try {
            return check(YamlReader.parse(content), faults);
        } catch (BadTextException e) {
            faults.add(e.line(), e.problem(), e.remedy());
            return empty();
        }
    }

    private Node.Mapping check(Node content, Faults faults) {
        Node file = content.isBlank() ? empty() : content;
        if (file instanceof Node.Mapping mapping && isNewer(mapping, faults)) {
            return empty();
        }
        root.check(file, "The file", faults);
        return file instanceof Node.Mapping mapping ? mapping : empty();
    }

    // A newer template's keys would all look misspelt, so its version is the only fault given.
    private static boolean isNewer(Node.Mapping file, Faults faults) {
        String version = file.text("version");
        if (version == null || version.equals("1") || !version.matches("\\d{1,9}(\\.\\d{1,9})?")) {
            return false;
        }
        if (Double.parseDouble(version) <= VERSION) {
            return false;
        }
        faults.add(
                file.lineOf("version"),
                "The file has version " + version + ", and this Cadastre reads up to version " + VERSION + ".",
                "It was written for a newer release: upgrade Cadastre.");
        return true;
    }

    /** The schema as a document of its own. */
    public Json.Members jsonSchema() {
        return root.asDocument(name + ":" + VERSION, title);
    }

    private static Node.Mapping empty() {
        return new Node.Mapping(List.of(), 1);
    }
}
