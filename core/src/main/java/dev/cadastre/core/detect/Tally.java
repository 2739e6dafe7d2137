package dev.cadastre.core.detect;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/** A column's sampled values, each distinct one once, without those that stand for no value. */
final class Tally {
    private final Map<String, Integer> counts = new HashMap<>();
    private final Map<String, Set<String>> lists = new HashMap<>();
    private final Set<String> listsSeen = new HashSet<>();
    private int total;

    Tally(List<String> texts, Vocabulary vocabulary) {
        texts.forEach(text -> counts.merge(text.strip(), 1, Integer::sum));
        counts.keySet().forEach(value -> lists.put(value, vocabulary.listsOf(value)));
        counts.keySet()
                .removeIf(value -> value.codePoints().noneMatch(Character::isLetterOrDigit) || isIn(value, "blanks"));
        lists.values().forEach(listsSeen::addAll);
        counts.values().forEach(count -> total += count);
    }

    Map<String, Integer> counts() {
        return counts;
    }

    int total() {
        return total;
    }

    int distinct() {
        return counts.size();
    }

    boolean isEmpty() {
        return total == 0;
    }

    /** Whether a few values repeat, as those of a status do. */
    boolean isCategorical() {
        return total >= 20 && distinct() <= Math.min(12, total / 5);
    }

    boolean isIn(String value, String list) {
        return lists.getOrDefault(value, Set.of()).contains(list);
    }

    boolean hasAnyIn(String list) {
        return listsSeen.contains(list);
    }

    double share(Predicate<String> test) {
        return mean(value -> test.test(value) ? 1 : 0);
    }

    double mean(ToDoubleFunction<String> score) {
        double sum = 0;
        for (Map.Entry<String, Integer> value : counts.entrySet()) {
            sum += score.applyAsDouble(value.getKey()) * value.getValue();
        }
        return total == 0 ? 0 : sum / total;
    }
}
