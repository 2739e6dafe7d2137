package dev.cadastre.core.governance;

import dev.cadastre.core.yaml.Node;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The reasons that a reviewer has given for a column's personal data to cross a border.
 *
 * @param exported whether it may stand in a customer-exportable table
 * @param from the residencies that it may come from
 * @param to the residency that it may then go to
 */
public record Release(
        boolean exported, List<String> from, @Nullable String to) {
    public static final Release NONE = new Release(false, List.of(), null);

    static Release of(Node.Mapping column) {
        Node.Mapping transferred = column.mapping("transferred");
        return new Release(
                column.mapping("exported").text("because") != null,
                transferred.items("from").stream()
                        .flatMap(item -> item instanceof Node.Scalar name
                                ? Stream.of(name.text().strip())
                                : Stream.empty())
                        .toList(),
                transferred.text("because") == null ? null : transferred.text("to"));
    }

    public boolean allowsTransfer(String origin, String destination) {
        return destination.equalsIgnoreCase(to) && from.stream().anyMatch(origin::equalsIgnoreCase);
    }
}
