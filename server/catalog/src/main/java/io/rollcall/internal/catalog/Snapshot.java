package io.rollcall.internal.catalog;

import java.util.Map;
import java.util.Optional;

/** What one statement names, directly or through views, by folded name, as it was at the start. */
public record Snapshot(Map<TableName, Definition> definitions) {
  public Snapshot {
    definitions = Map.copyOf(definitions);
  }

  public Optional<Definition> find(TableName name) {
    return Optional.ofNullable(definitions.get(name.folded()));
  }
}
