package dev.cadastre.app.server.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cadastre.core.text.AtomicFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileWatchTest {
    @TempDir
    Path folder;

    @Test
    void aLinkPointedAtFilesOfTheSameSizeAndDateIsAChange() throws Exception {
        for (String version : List.of("a", "b")) {
            Path file = Files.writeString(
                    Files.createDirectory(folder.resolve(version)).resolve("t.yaml"), version);
            Files.setLastModifiedTime(file, FileTime.fromMillis(0));
            Files.setLastModifiedTime(file.getParent(), FileTime.fromMillis(0));
        }
        Path link = Files.createSymbolicLink(folder.resolve("governance"), folder.resolve("a"));
        FileWatch watch = new FileWatch(folder, List.of("governance"));
        assertThat(changed(watch)).isFalse();

        Files.move(
                Files.createSymbolicLink(folder.resolve("next"), folder.resolve("b")),
                link,
                StandardCopyOption.ATOMIC_MOVE);

        assertThat(changed(watch)).isTrue();
        assertThat(changed(watch)).isFalse();
    }

    @Test
    void aNewFolderIsSeenAtOnceAndAWriteInPlaceWithinOneRound() throws Exception {
        FileWatch watch = new FileWatch(folder, List.of("pipelines"));
        Path pipelines = Files.createDirectory(folder.resolve("pipelines"));
        for (int index = 0; index < 1_500; index++) {
            Files.createFile(pipelines.resolve(index + ".sql"));
        }
        Files.createSymbolicLink(pipelines.resolve("loop"), pipelines);
        Files.createSymbolicLink(pipelines.resolve("dangling"), folder.resolve("nothing"));
        assertThat(changed(watch)).isTrue();
        assertThat(List.of(changed(watch), changed(watch))).containsOnly(false);

        Files.writeString(pipelines.resolve("700.sql"), "select 1");

        assertThat(List.of(changed(watch), changed(watch))).containsOnlyOnce(true);
    }

    @Test
    void whatWasReadWhileTheFilesMovedIsReadAgain() throws Exception {
        FileWatch watch = new FileWatch(folder, List.of("cadastre.yaml"));
        Path file = Files.writeString(folder.resolve("cadastre.yaml"), "half");

        assertThat(watch.readIfChanged(
                        () -> {
                            AtomicFiles.write(file, "the whole".getBytes(UTF_8));
                            return "half";
                        },
                        text -> false))
                .isEmpty();
        assertThat(changed(watch)).isTrue();
    }

    @Test
    void aReadingThatThrewIsTriedAgainWithoutAnotherChange() throws Exception {
        FileWatch watch = new FileWatch(folder, List.of("cadastre.yaml"));
        Files.writeString(folder.resolve("cadastre.yaml"), "a token is revoked");

        assertThatThrownBy(() -> watch.readIfChanged(
                        () -> {
                            throw new IllegalStateException("Too many open files");
                        },
                        text -> false))
                .hasMessage("Too many open files");

        assertThat(changed(watch)).isTrue();
        assertThat(changed(watch)).isFalse();
    }

    @Test
    void aHinderedReadingIsReturnedOnceForEachChangeAndTriedAgain() throws Exception {
        FileWatch watch = new FileWatch(folder, List.of("cadastre.yaml"));
        Path file = Files.writeString(folder.resolve("cadastre.yaml"), "first");
        AtomicInteger readings = new AtomicInteger();
        Supplier<Integer> read = readings::incrementAndGet;

        assertThat(watch.readIfChanged(read, denied -> true)).contains(1);
        assertThat(watch.readIfChanged(read, denied -> true)).isEmpty();
        assertThat(readings).hasValue(2);

        Files.writeString(file, "the second");
        assertThat(watch.readIfChanged(read, denied -> true)).contains(3);
        assertThat(watch.readIfChanged(read, allowed -> false)).contains(4);
        assertThat(changed(watch)).isFalse();
    }

    private static boolean changed(FileWatch watch) throws InterruptedException {
        return watch.readIfChanged(() -> true, read -> false).isPresent();
    }
}
