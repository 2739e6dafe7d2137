package dev.cadastre.core.sql;

/** The kinds of SQL that can be read. */
public enum Dialect {
    SPARK,
    TRINO,
    DUCKDB,
    POSTGRESQL
}
