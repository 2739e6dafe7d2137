package dev.cadastre.app.demo;

import dev.cadastre.core.personal.ValueClass;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * One column of a planted table.
 *
 * @param what its values, in words
 * @param holds null for a harmless look-alike
 * @param inner the names that lead from the column to the field with the values
 * @param value is told whether the row is in the small partition
 */
record Plant(
        String what,
        @Nullable ValueClass holds,
        String name,
        Type type,
        List<String> inner,
        BiFunction<Dice, Boolean, @Nullable Object> value) {
    static final Type TEXT = Types.StringType.get();

    /** A column whose name will say nothing. */
    static Plant of(String what, @Nullable ValueClass holds, Function<Dice, Object> value) {
        return new Plant(what, holds, "", TEXT, List.of(), (dice, small) -> value.apply(dice));
    }

    Plant named(String other) {
        return new Plant(what, holds, other, type, inner, value);
    }

    Plant typed(Type other, String... path) {
        return new Plant(what, holds, name, other, List.of(path), value);
    }

    /** With each value inside something else. */
    Plant wrapped(BiFunction<Dice, String, Object> wrapper) {
        return new Plant(
                what,
                holds,
                name,
                type,
                inner,
                (dice, small) -> wrapper.apply(dice, String.valueOf(value.apply(dice, small))));
    }

    /** With harmless text in the other rows. */
    Plant onlyWhere(BiPredicate<Dice, Boolean> planted) {
        return new Plant(
                what,
                holds,
                name,
                type,
                inner,
                (dice, small) -> planted.test(dice, small) ? value.apply(dice, small) : PlantedValues.remark(dice));
    }
}
