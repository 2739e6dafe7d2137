package dev.cadastre.core.events;

import dev.cadastre.core.text.Tree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The recipes of one job for one output. Which columns a query writes is known only once names are resolved, so all
 * that may still count are kept, up to a limit. The same ones are kept in any order of arrival.
 */
final class Recipes {
    static final int MOST_OF_A_KIND = 50;

    private static final Comparator<Recipe> NEWEST_FIRST = Comparator.comparing(Recipe::time)
            .thenComparing(Recipe::succeeded)
            .thenComparing(Recipe::text)
            .thenComparing(Recipe::variant)
            .thenComparing(Recipe::isQuery)
            .reversed();

    private final List<Recipe> kept = new ArrayList<>(2);

    void offer(Recipe offered) {
        Recipe merged = offered;
        for (Recipe recipe : kept) {
            if (recipe.isOfOneKindWith(offered) && recipe.text().equals(offered.text())) {
                merged = recipe.merge(offered);
            } else if (recipe.isOfOneKindWith(offered) && recipe.replaces(offered)) {
                return;
            }
        }
        kept.removeIf(recipe ->
                recipe.isOfOneKindWith(offered) && (recipe.text().equals(offered.text()) || offered.replaces(recipe)));
        kept.add(merged);
        kept.sort(NEWEST_FIRST);
        if (kept.size() > MOST_OF_A_KIND) {
            kept.stream()
                    .filter(offered::isOfOneKindWith)
                    .skip(MOST_OF_A_KIND)
                    .toList()
                    .forEach(kept::remove);
        }
    }

    List<Recipe> all() {
        return kept;
    }

    /** Those that may still say something, the newest first. */
    List<Recipe> living() {
        return kept.stream()
                .filter(recipe -> !recipe.covered())
                .filter(recipe -> recipe.succeeded() || kept.stream().noneMatch(other -> settles(other, recipe)))
                .toList();
    }

    private static boolean settles(Recipe other, Recipe unfinished) {
        return other.replaces(unfinished)
                || (other.succeeded()
                        && other.time().equals(unfinished.time())
                        && other.variant().equals(unfinished.variant())
                        && other.text().equals(unfinished.text()));
    }

    void decode(Tree stored) {
        stored.items().forEach(recipe -> kept.add(Recipe.decode(recipe)));
    }
}
