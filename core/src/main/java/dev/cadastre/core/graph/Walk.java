package dev.cadastre.core.graph;

/** What a walk reached. */
public record Walk() {}
