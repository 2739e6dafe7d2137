package dev.cadastre.core.events;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;

/** An event that cannot be read. Its problem names the field, and holds none of the event's values. */
public final class BadEventException extends CadastreException {
    public BadEventException(String problem, String remedy) {
        super(ErrorCode.FILE_INVALID, problem, remedy);
    }
}
