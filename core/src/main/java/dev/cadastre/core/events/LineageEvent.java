package dev.cadastre.core.events;

/** What is kept of one OpenLineage event. */
public record LineageEvent() {}
