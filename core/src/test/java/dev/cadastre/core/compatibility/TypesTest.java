package dev.cadastre.core.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.schema.DataType;
import dev.cadastre.core.schema.Field;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypesTest {
    @ParameterizedTest
    @CsvSource({"timestamp-millis, timestamp-micros, true", "'decimal(9,2)', 'decimal(9,3)', true", "int, long, false"})
    void aUnitCanChangeInsideAListOrAMap(String before, String after, boolean changes) {
        DataType from = new DataType.Primitive(before);
        DataType to = new DataType.Primitive(after);
        DataType key = new DataType.Primitive("string");

        assertThat(Types.changesUnit(new DataType.ListOf(from), new DataType.ListOf(to)))
                .isEqualTo(changes);
        assertThat(Types.changesUnit(new DataType.MapOf(key, from), new DataType.MapOf(key, to)))
                .isEqualTo(changes);
    }

    @ParameterizedTest
    @CsvSource({"String, true", "text, false"})
    void onlyClickHouseTakesANullForARequiredArray(String element, boolean takes) {
        Field column = new Field(null, "tags", new DataType.ListOf(new DataType.Primitive(element)), true, null);

        assertThat(Types.takesNull(column, Vocabulary.DATABASE)).isEqualTo(takes);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SUBJECT  | long                      | DATABASE | bigint                      | true
            SUBJECT  | long                      | DATABASE | integer                     | false
            SUBJECT  | integer                   | LAKE     | int                         | false
            DATABASE | integer                   | LAKE     | int                         | true
            SUBJECT  | integer(int32)            | DATABASE | int(11)                     | true
            SUBJECT  | uint32                    | LAKE     | int                         | false
            SUBJECT  | uint32                    | DATABASE | int(10) unsigned            | true
            LAKE     | int                       | DATABASE | UInt64                      | false
            LAKE     | int                       | DATABASE | Nullable(Int8)              | false
            DATABASE | UInt64                    | LAKE     | decimal(20,0)               | true
            LAKE     | long                      | DATABASE | numeric(18,0)               | false
            LAKE     | decimal(18,0)             | DATABASE | bigint                      | true
            LAKE     | decimal(10,2)             | DATABASE | numeric(10,3)               | false
            LAKE     | decimal(10,2)             | DATABASE | Decimal(12, 4)              | true
            LAKE     | decimal(38,9)             | DATABASE | numeric                     | true
            DATABASE | numeric                   | LAKE     | decimal(38,9)               | false
            LAKE     | double                    | DATABASE | real                        | false
            SUBJECT  | number                    | DATABASE | double precision            | true
            SUBJECT  | number                    | LAKE     | decimal(10,2)               | true
            SUBJECT  | number                    | LAKE     | long                        | false
            LAKE     | string                    | DATABASE | character varying(20)       | false
            SUBJECT  | string(20)                | DATABASE | varchar(20)                 | true
            LAKE     | string                    | DATABASE | LowCardinality(String)      | true
            LAKE     | string                    | DATABASE | bigint                      | false
            SUBJECT  | string                    | LAKE     | timestamptz                 | true
            LAKE     | boolean                   | DATABASE | tinyint(1)                  | true
            LAKE     | timestamptz               | DATABASE | timestamp with time zone    | true
            LAKE     | timestamptz               | DATABASE | timestamp(3) with time zone | false
            SUBJECT  | timestamp-millis          | DATABASE | DateTime64(3, 'UTC')        | true
            SUBJECT  | timestamp-millis          | DATABASE | timestamp                   | false
            SUBJECT  | timestamp-millis          | LAKE     | timestamp                   | true
            SUBJECT  | google.protobuf.Timestamp | LAKE     | timestamptz                 | true
            LAKE     | timestamp                 | DATABASE | date                        | false
            DATABASE | enum('a','b')             | DATABASE | Enum8('a' = 1)              | false
            LAKE     | long                      | DATABASE | my_domain                   | true
            DATABASE | inet                      | LAKE     | int                         | true
            LAKE     | double                    | FOREIGN  | float                       | true
            """)
    void comparesByMeaning(Vocabulary from, String earlier, Vocabulary to, String later, boolean fits) {
        DataType one = new DataType.Primitive(earlier);
        DataType other = new DataType.Primitive(later);

        assertThat(Types.fits(one, from, other, to)).isEqualTo(fits);
        assertThat(Types.fits(new DataType.ListOf(one), from, new DataType.ListOf(other), to))
                .isEqualTo(fits);
        assertThat(Types.fits(one, from, one, from)).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            int                   | long
            float                 | double
            decimal(9,2)          | decimal(12,2)
            date                  | timestamp
            character varying(20) | text
            enum('a')             | enum('a','b')
            UInt8                 | Int16
            """)
    void widensOneWayOnly(String narrow, String wide) {
        DataType one = new DataType.Primitive(narrow);
        DataType other = new DataType.Primitive(wide);

        assertThat(Types.widens(one, Vocabulary.LAKE, other, Vocabulary.LAKE)).isTrue();
        assertThat(Types.widens(other, Vocabulary.LAKE, one, Vocabulary.LAKE)).isFalse();
    }
}
