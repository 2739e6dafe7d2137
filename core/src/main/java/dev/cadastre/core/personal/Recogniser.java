package dev.cadastre.core.personal;

import java.util.List;

/** Finds personal data in a text, be that one value or prose. Any thread may use it. */
public interface Recogniser {
    /** In the order of their starts. Its time grows no faster than the text. */
    List<Span> find(String text);
}
