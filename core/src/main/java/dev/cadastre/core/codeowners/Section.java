package dev.cadastre.core.codeowners;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The lines of a CODEOWNERS file that one project writes, between two markers.
 *
 * @param prefix the way to the project, which keeps apart the sections of several in one repository
 */
public record Section(String prefix, CodeOwners owners) {
    private static final String NOTE =
            "# Written by `cadastre export codeowners`. Change the owners in the YAML files, not here.";
    private static final String BYTE_ORDER_MARK = bytesOf("\uFEFF");

    public List<String> lines() {
        return Stream.of(List.of(marker("BEGIN"), NOTE), owners.lines(), List.of(marker("END")))
                .flatMap(List::stream)
                .toList();
    }

    /** A file's content with this in the place of its earlier self, or else at the end. Every other byte stays. */
    public byte[] placedIn(byte[] content, String file) {
        String text = new String(content, ISO_8859_1);
        if (text.indexOf('\0') >= 0) {
            throw new CadastreException(
                    ErrorCode.FILE_INVALID, file + " is not text in UTF-8.", "Save it as UTF-8, or name another file.");
        }
        String lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
        String section = bytesOf(String.join(lineEnd, lines()));
        List<MatchResult> begins = find("BEGIN", text);
        List<MatchResult> ends = find("END", text);
        if (begins.isEmpty() && ends.isEmpty()) {
            String gap = text.isEmpty() ? "" : lineEnd.repeat(text.endsWith("\n") ? 1 : 2);
            return (text + gap + section + lineEnd).getBytes(ISO_8859_1);
        }
        if (begins.size() != 1
                || ends.size() != 1
                || ends.get(0).start() < begins.get(0).start()) {
            throw new CadastreException(
                    ErrorCode.FILE_INVALID,
                    "The markers in " + file + " do not enclose one section, so it was left as it is.",
                    "Keep one line `" + marker("BEGIN") + "` and, below it, one line `" + marker("END") + "`.");
        }
        return (text.substring(0, begins.get(0).start(1))
                        + section
                        + text.substring(ends.get(0).end(1)))
                .getBytes(ISO_8859_1);
    }

    private String marker(String word) {
        return "# " + word + " cadastre /" + prefix.replaceAll("\\R", " ") + "governance/";
    }

    private List<MatchResult> find(String word, String text) {
        return Pattern.compile(
                        "^(?:" + BYTE_ORDER_MARK + ")?[ \\t]*(" + Pattern.quote(bytesOf(marker(word))) + ")[ \\t\\r]*$",
                        Pattern.MULTILINE | Pattern.UNIX_LINES)
                .matcher(text)
                .results()
                .toList();
    }

    /** One character for each byte in UTF-8. */
    private static String bytesOf(String text) {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
    }
}
