package dev.cadastre.engines.parquet;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.apache.iceberg.util.UUIDUtil;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/** What a stored number or string of bytes means by its annotation. */
final class Primitives {
    private static final int JULIAN_DAY_OF_1970 = 2_440_588;

    private Primitives() {}

    static Object read(Group parent, int field, int index) {
        PrimitiveType type = parent.getType().getType(field).asPrimitiveType();
        LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
        boolean unsigned =
                meaning instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation integer && !integer.isSigned();
        return switch (type.getPrimitiveTypeName()) {
            case BOOLEAN -> parent.getBoolean(field, index);
            case FLOAT -> parent.getFloat(field, index);
            case DOUBLE -> parent.getDouble(field, index);
            case INT32 ->
                unsigned
                        ? Integer.toUnsignedLong(parent.getInteger(field, index))
                        : number(parent.getInteger(field, index), meaning);
            case INT64 ->
                unsigned
                        ? new BigInteger(Long.toUnsignedString(parent.getLong(field, index)))
                        : number(parent.getLong(field, index), meaning);
            case INT96 ->
                impalaTime(parent.getInt96(field, index).toByteBuffer().order(ByteOrder.LITTLE_ENDIAN));
            case BINARY, FIXED_LEN_BYTE_ARRAY -> bytes(parent.getBinary(field, index), meaning);
        };
    }

    private static Object number(long number, @Nullable LogicalTypeAnnotation meaning) {
        if (meaning instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal) {
            return BigDecimal.valueOf(number, decimal.getScale());
        } else if (meaning instanceof LogicalTypeAnnotation.DateLogicalTypeAnnotation) {
            return LocalDate.ofEpochDay(number);
        } else if (meaning instanceof LogicalTypeAnnotation.TimeLogicalTypeAnnotation time) {
            return LocalTime.MIDNIGHT.plus(number, unit(time.getUnit()));
        } else if (meaning instanceof LogicalTypeAnnotation.TimestampLogicalTypeAnnotation timestamp) {
            Instant instant = Instant.EPOCH.plus(number, unit(timestamp.getUnit()));
            return timestamp.isAdjustedToUTC() ? instant : LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
        }
        return number;
    }

    private static Object bytes(Binary bytes, @Nullable LogicalTypeAnnotation meaning) {
        if (meaning instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal) {
            return new BigDecimal(new BigInteger(bytes.getBytes()), decimal.getScale());
        } else if (meaning instanceof LogicalTypeAnnotation.UUIDLogicalTypeAnnotation) {
            return UUIDUtil.convert(bytes.getBytes());
        }
        return meaning instanceof LogicalTypeAnnotation.StringLogicalTypeAnnotation
                ? bytes.toStringUsingUTF8()
                : ByteBuffer.wrap(bytes.getBytes());
    }

    private static Instant impalaTime(ByteBuffer bytes) {
        long nanos = bytes.getLong();
        return Instant.EPOCH
                .plus((long) bytes.getInt() - JULIAN_DAY_OF_1970, ChronoUnit.DAYS)
                .plusNanos(nanos);
    }

    private static ChronoUnit unit(LogicalTypeAnnotation.TimeUnit unit) {
        return switch (unit) {
            case MILLIS -> ChronoUnit.MILLIS;
            case MICROS -> ChronoUnit.MICROS;
            case NANOS -> ChronoUnit.NANOS;
        };
    }
}
