package dev.cadastre.core.graph;

/** What a change would reach. */
public record Impact() {}
