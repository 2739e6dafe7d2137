package dev.cadastre.core.events;

import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes rows' values out of paths. A folder such as email=ann@example.org holds one. */
public final class Partitions {
    private static final Pattern EQUALS = Pattern.compile("=|%3[Dd]");

    /** A folder with one of these keys says which table it is, and not which rows. */
    private static final Set<String> NAMING_KEYS = Set.of(
            "table",
            "table_name",
            "tablename",
            "tbl",
            "dataset",
            "entity",
            "collection",
            "topic",
            "stream",
            "db",
            "database",
            "schema",
            "catalog",
            "namespace",
            "env",
            "environment",
            "layer");

    private static final Pattern INSIDE_A_PARTITION = Pattern.compile(
            "[.*]|^(?:$|[_\\d]|part-|(?:data|base|bucket|delta|delete_delta)_\\d|\\p{XDigit}{8}-|HIVE_UNION_SUBDIR)");

    private Partitions() {}

    /** The path without the partition that it ends in. Above what may be a table's folder, a value becomes a star. */
    public static String without(String path) {
        if (path.indexOf('=') < 0 && path.indexOf('%') < 0) {
            return path;
        }
        int scheme = path.indexOf("://");
        int start = scheme < 0 || path.lastIndexOf('=', scheme) >= 0 ? 0 : path.indexOf('/', scheme + 3);
        if (start < 0) {
            return path;
        }
        String[] folders = path.substring(start).split("/", -1);
        int end = folders.length;
        boolean atEnd = true;
        for (int index = folders.length - 1; index >= 0; index--) {
            Matcher equals = EQUALS.matcher(folders[index]);
            String key = equals.find() ? folders[index].substring(0, equals.start()) : null;
            if (key == null) {
                atEnd &= INSIDE_A_PARTITION.matcher(folders[index]).find();
            } else if (NAMING_KEYS.contains(key.toLowerCase(Locale.ROOT))) {
                atEnd = false;
            } else {
                folders[index] = key + "=*";
                end = atEnd ? index : end;
            }
        }
        String kept = path.substring(0, start)
                + String.join("/", Arrays.asList(folders).subList(0, end));
        return kept.isEmpty() ? "/" : kept;
    }
}
