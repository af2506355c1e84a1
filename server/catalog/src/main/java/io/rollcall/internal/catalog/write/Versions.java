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

  /** Whether the parts of both can belong to one table. */
  static boolean fit(TableDescriptor current, TableDescriptor written) {
    return layout(current).equals(layout(written));
  }

  /** The current version with the written parts, which must {@link #fit}, after its own. */
  static TableDescriptor appended(TableDescriptor current, TableDescriptor written) {
    return plus(current, written.storage().parts());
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

  private static List<Object> layout(TableDescriptor table) {
    Storage storage = table.storage();
    return List.of(
        table.id(),
        table.engine(),
        table.columns().stream().map(column -> new Column(column.name(), column.type())).toList(),
        table.options(),
        storage.readOnly(),
        Storage.of(storage.partitionColumns(), storage.buckets(), storage.location(), Map.of()));
  }
}
