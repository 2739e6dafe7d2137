package dev.cadastre.core.events;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.lineage.ColumnInput;
import dev.cadastre.core.lineage.ColumnLineage;
import dev.cadastre.core.lineage.Flow;
import dev.cadastre.core.lineage.OutputColumn;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Tree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A {@code columnLineage} facet, without its descriptions, which are SQL with its literals.
 *
 * @param inputs the datasets that it names
 * @param shape a hash of the names of the columns that it writes
 * @param text null when the facet was deleted
 */
public record ColumnFacet(
        List<EventName> inputs, String shape, @Nullable HashedText text) {
    private static final List<Flow> FLOWS = List.of(Flow.COPY, Flow.TRANSFORM, Flow.INDIRECT, Flow.COUNT);
    private static final Pattern TEXT_TYPE = Pattern.compile("char|string|text|binary|blob", Pattern.CASE_INSENSITIVE);

    /** Says what the facet's names stand for. */
    public interface Names {
        ColumnInput input(EventName dataset, String field, Flow flow);

        @Nullable
        ColumnPath output(String field);
    }

    /** Null when it says nothing. */
    static @Nullable ColumnFacet read(Tree facet, Tree schema, DatasetNames names) {
        if (facet.get("_deleted").isTrue()) {
            return new ColumnFacet(List.of(), "", null);
        }
        Map<EventName, Integer> datasets = new LinkedHashMap<>();
        Map<String, Object> fields = new LinkedHashMap<>();
        facet.get("fields").forEachMember((name, field) -> {
            Tree inputs = field.isArray() ? field : field.get("inputFields");
            boolean copied = field.get("transformationType").string().equalsIgnoreCase("IDENTITY");
            if (inputs.isArray()) {
                fields.put(
                        name,
                        encode(
                                inputs,
                                copied ? Flow.COPY : Flow.TRANSFORM,
                                () -> isText(name, schema),
                                names,
                                datasets));
            }
        });
        List<Object> rowInputs = encode(facet.get("dataset"), Flow.INDIRECT, () -> false, names, datasets);
        if (fields.isEmpty() && rowInputs.isEmpty()) {
            return null;
        }
        return new ColumnFacet(
                List.copyOf(new TreeSet<>(datasets.keySet())),
                HashedText.hashOf(String.join("\0", new TreeSet<>(fields.keySet()))),
                HashedText.of(List.of(Json.array(datasets.keySet(), EventName::encode), fields, rowInputs)));
    }

    public static ColumnLineage decode(String json, Names names) {
        Tree stored = Tree.parse(json);
        List<EventName> datasets =
                stored.at(0).items().stream().map(EventName::decode).toList();
        List<OutputColumn> columns = new ArrayList<>();
        stored.at(1)
                .forEachMember((field, inputs) -> columns.add(
                        new OutputColumn(names.output(field), decode(inputs, datasets, names), null, false)));
        return new ColumnLineage(List.copyOf(columns), decode(stored.at(2), datasets, names), List.of());
    }

    private static List<ColumnInput> decode(Tree triples, List<EventName> datasets, Names names) {
        Set<ColumnInput> inputs = new LinkedHashSet<>();
        for (int index = 0; triples.at(index).isPresent(); index += 3) {
            inputs.add(names.input(
                    datasets.get(requireNonNull(triples.at(index).count()).intValue()),
                    triples.at(index + 1).string(),
                    FLOWS.get(requireNonNull(triples.at(index + 2).count()).intValue())));
        }
        return List.copyOf(inputs);
    }

    /** Three values for each input: the dataset's index, the field, and the flow's index. */
    private static List<Object> encode(
            Tree inputs, Flow unsaid, BooleanSupplier text, DatasetNames names, Map<EventName, Integer> datasets) {
        List<Object> triples = new ArrayList<>();
        for (Tree input : inputs.items()) {
            EventName dataset = names.of(input);
            if (dataset == null) {
                continue;
            }
            Integer index = datasets.computeIfAbsent(dataset, unused -> datasets.size());
            List<Tree> steps = input.get("transformations").items();
            for (int step = 0; step < Math.max(1, steps.size()); step++) {
                Flow flow = steps.isEmpty() ? unsaid : flow(steps.get(step), text);
                Collections.addAll(triples, index, input.get("field").string(), FLOWS.indexOf(flow));
            }
        }
        return triples;
    }

    // Masking does not count as indirect: a hash of an email still tells people apart.
    private static Flow flow(Tree transformation, BooleanSupplier text) {
        if (transformation.get("type").string().equalsIgnoreCase("INDIRECT")) {
            return Flow.INDIRECT;
        }
        String subtype = transformation.get("subtype").string();
        if (!transformation.get("masking").isTrue()) {
            return subtype.equalsIgnoreCase("IDENTITY") ? Flow.COPY : Flow.TRANSFORM;
        }
        // A masking aggregate is the specification's word for a count. Spark also says it of max(md5(x)), which is
        // text.
        return subtype.equalsIgnoreCase("AGGREGATION") && !text.getAsBoolean() ? Flow.COUNT : Flow.TRANSFORM;
    }

    private static boolean isText(String column, Tree schema) {
        return schema.get("fields").items().stream()
                .anyMatch(field -> field.get("name").string().equals(column)
                        && TEXT_TYPE.matcher(field.get("type").string()).find());
    }
}
