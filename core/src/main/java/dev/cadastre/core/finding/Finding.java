package dev.cadastre.core.finding;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.text.FileErrors;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One gap between what is declared and what is so.
 *
 * @param cause what tells it from another of its code on the same column, such as the level that flows in
 */
public record Finding(
        Code code,
        Severity severity,
        @Nullable DatasetName dataset,
        @Nullable ColumnPath column,
        @Nullable Integer fieldId,
        Place place,
        String message,
        String remedy,
        @Nullable String cause) {
    /** By file and line, as a person works through them. */
    public static final Comparator<Finding> ORDER = (left, right) -> {
        int order = left.place.file().compareTo(right.place.file());
        if (order == 0) {
            order = requireNonNullElse(left.place.line(), 0) - requireNonNullElse(right.place.line(), 0);
        }
        return order != 0 ? order : left.code.compareTo(right.code);
    };

    public static Finding of(Code code, @Nullable DatasetName dataset, Place place, String message, String remedy) {
        return new Finding(code, code.defaultSeverity(), dataset, null, null, place, message, remedy, null);
    }

    public Finding about(ColumnPath otherColumn, @Nullable Integer otherFieldId) {
        return new Finding(code, severity, dataset, otherColumn, otherFieldId, place, message, remedy, cause);
    }

    public Finding as(Severity otherSeverity) {
        return new Finding(code, otherSeverity, dataset, column, fieldId, place, message, remedy, cause);
    }

    public Finding causedBy(@Nullable String otherCause) {
        return new Finding(code, severity, dataset, column, fieldId, place, message, remedy, otherCause);
    }

    /** The same for a finding before and after a change that only moves its line or its path. */
    public List<String> identity() {
        return List.of(code.id(), String.valueOf(dataset), String.valueOf(column), String.valueOf(cause));
    }

    public boolean isError() {
        return severity == Severity.ERROR;
    }

    /** Such a fault can pass while the file stays the same. */
    public boolean isUnreadableFile() {
        return remedy.equals(FileErrors.REMEDY_IF_UNREADABLE);
    }

    /** For a command that an invalid file or an unread source stops. The opening says what it did not do. */
    public CadastreException asFailure(String opening) {
        return new CadastreException(
                code == Code.FILE_INVALID ? ErrorCode.FILE_INVALID : ErrorCode.SOURCE_UNREADABLE,
                opening + place + ": " + message,
                remedy);
    }
}
