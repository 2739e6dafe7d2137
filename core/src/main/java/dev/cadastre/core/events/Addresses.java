package dev.cadastre.core.events;

import dev.cadastre.core.text.Tree;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes secrets and row values out of the names and URIs that producers send. */
public final class Addresses {
    private static final Pattern AZURE_CONTAINER = Pattern.compile("(?i)(abfss?|wasbs?)://[^:/@]*+@[^@]*+");
    private static final Pattern PLAIN_LOGIN = Pattern.compile("^([^/]*+//)[^/:?]*+:(?!\\d++[/?])[^/]*@");
    private static final Pattern LOGIN = Pattern.compile("^([^/]*+//)(?:[^/]*@|[^/:]*+:(?!\\d++(?:/|$)).*@)");
    private static final Pattern ORACLE_LOGIN = Pattern.compile("(?i)^((?:jdbc:)?oracle:\\w++:)[^@]*+@");
    private static final Pattern SECRET_PROPERTY = Pattern.compile(
            "(?i);[^;=]{0,40}(?:password|pwd|secret|token|key|user|uid)[^;=]{0,40}=(?:\\{[^}]*+\\}|[^;]*+)");
    private static final Pattern DATA_FILE = Pattern.compile("[.*]|^(part-|\\d)");
    private static final Set<String> FILE_SYSTEMS = Set.of(
            "file", "s3", "s3a", "s3n", "gs", "gcs", "hdfs", "viewfs", "webhdfs", "dbfs", "abfs", "abfss", "wasb",
            "wasbs", "adl", "oss", "cos", "obs", "ofs", "o3fs");

    private Addresses() {}

    /** Whether the dataset is named by where its files lie. A table's name may have a warehouse as its namespace. */
    public static boolean isLocation(EventName dataset) {
        if (FILE_SYSTEMS.contains(scheme(dataset.name())) && dataset.name().contains(":/")) {
            return true;
        }
        String namespace = dataset.namespace();
        if (!FILE_SYSTEMS.contains(scheme(namespace))) {
            return false;
        }
        int authority = namespace.indexOf("://");
        int path = namespace.indexOf('/', authority < 0 ? 0 : authority + 3);
        return path < 0 || path == namespace.length() - 1 || dataset.name().contains("/");
    }

    /** Null unless the object has both a namespace and a name. */
    static @Nullable EventName dataset(Tree named) {
        String namespace = named.get("namespace").string();
        String name = named.get("name").string();
        if (namespace.isEmpty() || name.isEmpty()) {
            return null;
        }
        EventName dataset =
                new EventName(withoutSecrets(namespace), name.contains("://") ? withoutSecrets(name) : name);
        return name.indexOf('=') > 0 && isLocation(dataset)
                ? new EventName(dataset.namespace(), withoutPartition(dataset.name()))
                : dataset;
    }

    /** The path without the partition that it ends in. A folder such as email=ann@example.org holds a row's value. */
    public static String withoutPartition(String path) {
        int kept = path.length();
        int end = path.length();
        for (int slash = path.lastIndexOf('/'); slash > 0; slash = path.lastIndexOf('/', slash - 1)) {
            String segment = path.substring(slash + 1, end);
            if (segment.contains("=")) {
                kept = slash;
            } else if (!segment.isEmpty()
                    && !segment.equals("*")
                    && !(end == path.length() && DATA_FILE.matcher(segment).find())) {
                break;
            }
            end = slash;
        }
        return path.substring(0, kept);
    }

    /** The URI without its login and its query. */
    public static String withoutSecrets(String uri) {
        if (uri.indexOf(':') < 0) {
            return uri;
        }
        String clean = uri.indexOf(';') < 0 ? uri : SECRET_PROPERTY.matcher(uri).replaceAll("");
        // A password may hold a question mark, so the login goes first.
        clean = PLAIN_LOGIN.matcher(clean).replaceFirst("$1");
        int query = clean.indexOf('?');
        if (query > 0 && clean.indexOf('=', query) > 0) {
            clean = clean.substring(0, query);
        }
        if (clean.indexOf('@') < 0 || AZURE_CONTAINER.matcher(clean).matches()) {
            return clean;
        }
        return ORACLE_LOGIN.matcher(LOGIN.matcher(clean).replaceFirst("$1")).replaceFirst("$1@");
    }

    private static String scheme(String uri) {
        int colon = uri.indexOf(':');
        return (colon < 0 ? uri : uri.substring(0, colon)).toLowerCase(Locale.ROOT);
    }
}
