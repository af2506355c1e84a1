package io.rollcall.internal.catalog;

import java.util.Map;
import java.util.Optional;

/** The tables that one statement names, by folded name, as they were when it began. */
public record Snapshot(Map<TableName, TableDescriptor> tables) {
  public Snapshot {
    tables = Map.copyOf(tables);
  }

  public Optional<TableDescriptor> find(TableName name) {
    return Optional.ofNullable(tables.get(name.folded()));
  }
}
