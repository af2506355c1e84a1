package io.rollcall.internal.sql.resolve;

import io.rollcall.internal.catalog.Snapshot;
import io.rollcall.internal.catalog.ViewDefinition;
import java.util.List;

/**
 * All that a query reads: nothing is missing or unreadable, and no view reads itself.
 *
 * @param views the snapshot's views, each after those that it reads
 */
public record Resolved(Snapshot snapshot, List<ViewDefinition> views) {}
