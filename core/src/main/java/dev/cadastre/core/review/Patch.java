package dev.cadastre.core.review;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.text.TextFile;
import java.util.List;
import java.util.regex.Pattern;

/** Changed files as a diff that {@code git apply} takes in the project's folder. */
public final class Patch {
    private static final int CONTEXT = 3;

    private Patch() {}

    public static String of(List<Rulings.ChangedFile> files) {
        StringBuilder patch = new StringBuilder();
        for (Rulings.ChangedFile file : files) {
            patch.append(file.before() == null ? "--- /dev/null" : "--- a/" + file.path())
                    .append("\n+++ b/")
                    .append(file.path())
                    .append('\n');
            hunk(
                    file.before() == null ? List.of() : lines(file.before(), file.path()),
                    lines(file.after(), file.path()),
                    patch);
        }
        return patch.toString();
    }

    /** One hunk, from the first line that differs to the last. */
    private static void hunk(List<String> before, List<String> after, StringBuilder patch) {
        int shorter = Math.min(before.size(), after.size());
        int head = 0;
        while (head < shorter && before.get(head).equals(after.get(head))) {
            head++;
        }
        int tail = 0;
        while (tail < shorter - head
                && before.get(before.size() - 1 - tail).equals(after.get(after.size() - 1 - tail))) {
            tail++;
        }
        int start = Math.max(0, head - CONTEXT);
        int unshown = Math.max(0, tail - CONTEXT);
        patch.append("@@ -")
                .append(before.isEmpty() ? 0 : start + 1)
                .append(',')
                .append(before.size() - unshown - start)
                .append(" +")
                .append(start + 1)
                .append(',')
                .append(after.size() - unshown - start)
                .append(" @@\n");
        append(' ', before.subList(start, head), patch);
        append('-', before.subList(head, before.size() - tail), patch);
        append('+', after.subList(head, after.size() - tail), patch);
        append(' ', before.subList(before.size() - tail, before.size() - unshown), patch);
    }

    private static void append(char mark, List<String> lines, StringBuilder patch) {
        lines.forEach(line ->
                patch.append(mark).append(line).append(line.endsWith("\n") ? "" : "\n\\ No newline at end of file\n"));
    }

    private static List<String> lines(byte[] content, String path) {
        if (!TextFile.decode(content).charset().equals(UTF_8)) {
            throw new CadastreException(
                    ErrorCode.USAGE,
                    path + " is not in UTF-8, which a patch needs.",
                    "Save it as UTF-8, or review it in a checkout.");
        }
        return Pattern.compile("(?<=\n)")
                .splitAsStream(new String(content, UTF_8))
                .toList();
    }
}
