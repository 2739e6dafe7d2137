package dev.cadastre.app.doctor;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.personal.Recognisers;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.text.FileErrors;
import dev.cadastre.core.text.Words;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** The jars in the folder of plugins, and the NER model that needs some of them. */
record PluginExam(Project project, Map<String, String> environment) implements Exam {
    /** A class file's major version is this far above the Java release that it needs. */
    private static final int CLASS_VERSION_OFFSET = 44;

    @Override
    public String subject() {
        return "plugins";
    }

    @Override
    public void run(Notes notes) {
        notes.begin("jars");
        String named = environment.getOrDefault("CADASTRE_PLUGINS", "");
        Path folder = named.isEmpty() ? usualFolder() : Path.of(named);
        if (Files.isDirectory(folder)) {
            jars(folder, notes);
        } else if (named.isEmpty()) {
            notes.ok("There are none.");
        } else {
            notes.warning("CADASTRE_PLUGINS is " + folder + ", which is no folder.", "Correct it, or unset it.");
        }
        String model = project.detect().nerModel();
        if (model != null) {
            notes.begin("ner");
            Recognisers.ner(project.folder().resolve(model));
            notes.ok("The NER model in " + model + " loads.");
        }
    }

    private static void jars(Path folder, Notes notes) {
        List<Path> jars;
        try (Stream<Path> files = Files.walk(folder, 3, FileVisitOption.FOLLOW_LINKS)) {
            jars = files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList();
        } catch (IOException failure) {
            throw FileErrors.cannot("list", folder, failure);
        } catch (UncheckedIOException below) {
            throw FileErrors.cannot("list", folder, requireNonNull(below.getCause()));
        }
        List<Path> sound = new ArrayList<>();
        for (Path jar : jars) {
            if (!folder.equals(jar.getParent())) {
                notes.warning(
                        jar + " is not loaded, since it lies in a folder of its own.", "Move it to " + folder + ".");
            } else if (isSound(jar, notes)) {
                sound.add(jar.getFileName());
            }
        }
        if (jars.isEmpty()) {
            notes.ok("There are none in " + folder + ".");
        } else if (!sound.isEmpty()) {
            notes.ok(Words.list(sound, 5) + " can be loaded.");
        }
    }

    private static boolean isSound(Path file, Notes notes) {
        try (JarFile jar = new JarFile(file.toFile())) {
            JarEntry first = jar.stream()
                    .filter(entry -> entry.getName().endsWith(".class"))
                    .filter(entry -> !entry.getName().startsWith("META-INF/")
                            && !entry.getName().endsWith("-info.class"))
                    .findFirst()
                    .orElse(null);
            if (first == null) {
                return true;
            }
            int needed;
            try (DataInputStream content = new DataInputStream(jar.getInputStream(first))) {
                // The magic number and the minor version come first.
                content.skipNBytes(6);
                needed = content.readUnsignedShort() - CLASS_VERSION_OFFSET;
            }
            int running = Runtime.version().feature();
            if (needed > running) {
                notes.failed(
                        file + " needs Java " + needed + ", and this is Java " + running + ".",
                        "Point JAVA_HOME at a newer Java, or use a build of it for this one.");
            }
            return needed <= running;
        } catch (IOException damaged) {
            notes.failed(
                    file + " is no jar that can be read: " + FileErrors.reason(damaged) + ".", "Download it again.");
            return false;
        }
    }

    /** Beside lib/, where this class's jar lies. */
    private static Path usualFolder() {
        CodeSource code = PluginExam.class.getProtectionDomain().getCodeSource();
        return Path.of(URI.create(code.getLocation().toString()))
                .resolve("../../plugins")
                .normalize();
    }
}
