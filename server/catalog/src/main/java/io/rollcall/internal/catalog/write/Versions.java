package io.rollcall.internal.catalog.write;

import io.rollcall.internal.catalog.Part;
import io.rollcall.internal.catalog.Storage;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.store.Debris;
import io.rollcall.internal.protocol.Column;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes one version of a stored table from another. */
final class Versions {
  private Versions() {}

  /** Whether the parts of both can belong to one table, as they are or with columns added. */
  static boolean fit(TableDescriptor current, TableDescriptor written) {
    if (!layout(current).equals(layout(written))) {
      return false;
    }
    List<Column> own = typedNames(current);
    List<Column> other = typedNames(written);
    if (!current.storage().lineage().equals(written.storage().lineage())) {
      return own.equals(other);
    }
    int shared = Math.min(own.size(), other.size());
    if (!own.subList(0, shared).equals(other.subList(0, shared))) {
      throw new OutdatedPlan(current.name());
    }
    return true;
  }

  /** The current version with the written parts, which must {@link #fit}, after its own. */
  static TableDescriptor appended(TableDescriptor current, TableDescriptor written) {
    TableDescriptor wide = widened(current, written.columns());
    return plus(wide, widened(written, wide.columns()).storage().parts());
  }

  private static TableDescriptor widened(TableDescriptor table, List<Column> columns) {
    int added = columns.size() - table.columns().size();
    return added <= 0
        ? table
        : table
            .withColumns(columns)
            .withParts(table.storage().parts().stream().map(part -> part.lacking(added)).toList());
  }

  static boolean lists(TableDescriptor table, List<Part> parts) {
    return without(table, parts).storage().parts().size()
        == table.storage().parts().size() - parts.size();
  }

  static TableDescriptor plus(TableDescriptor table, List<Part> parts) {
    return table.withParts(
        Stream.concat(table.storage().parts().stream(), parts.stream()).toList());
  }

  static TableDescriptor without(TableDescriptor table, List<Part> parts) {
    Set<String> names = parts.stream().map(Part::name).collect(Collectors.toSet());
    return table.withParts(
        table.storage().parts().stream().filter(part -> !names.contains(part.name())).toList());
  }

  /** A version whose rows do not follow from the last by appending. */
  static TableDescriptor renewed(TableDescriptor table) {
    return table.withStorage(table.storage().withLineage(Debris.newId()));
  }

  private static List<Column> typedNames(TableDescriptor table) {
    return table.columns().stream()
        .map(column -> new Column(column.name(), column.type()))
        .toList();
  }

  private static List<Object> layout(TableDescriptor table) {
    Storage storage = table.storage();
    return List.of(
        table.id(),
        table.engine(),
        table.options(),
        storage.readOnly(),
        Storage.of(storage.partitionColumns(), storage.buckets(), storage.location(), Map.of()));
  }
}
