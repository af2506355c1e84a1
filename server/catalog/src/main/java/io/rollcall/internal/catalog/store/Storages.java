package io.rollcall.internal.catalog.store;

import io.rollcall.internal.catalog.Part;
import io.rollcall.internal.catalog.Storage;
import io.rollcall.internal.catalog.store.format.StoredBuckets;
import io.rollcall.internal.catalog.store.format.StoredPart;
import io.rollcall.internal.catalog.store.format.StoredTable;
import io.rollcall.internal.catalog.store.format.StoredValue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table's storage to and from the fields of its stored definition. */
final class Storages {
  private Storages() {}

  static StoredTable.Builder encode(Storage storage) {
    StoredTable.Builder table =
        StoredTable.newBuilder()
            .addAllPartitionColumns(storage.partitionColumns())
            .setLineage(storage.lineage())
            .setReadOnly(storage.readOnly())
            .putAllProperties(storage.properties());
    if (storage.location() != null) {
      table.setLocation(storage.location());
    }
    Storage.Buckets buckets = storage.buckets();
    if (buckets != null) {
      table.setBuckets(
          StoredBuckets.newBuilder()
              .addAllColumns(buckets.columns())
              .addAllSortColumns(buckets.sortColumns())
              .setCount(buckets.count())
              .setFunction(buckets.function()));
    }
    if (storage.timeline() != null) {
      table.setTimeline(Timelines.encode(storage.timeline()));
    }
    storage.parts().forEach(part -> table.addParts(encode(part)));
    return table;
  }

  private static StoredPart.Builder encode(Part part) {
    StoredPart.Builder stored =
        StoredPart.newBuilder()
            .setName(part.name())
            .setHolder(part.holder())
            .setBucket(part.bucket())
            .setRows(part.rows())
            .setBytes(part.bytes())
            .setAbsentColumns(part.absentColumns());
    if (part.times() != null) {
      stored.setTimes(Timelines.encode(part.times()));
    }
    for (String value : part.partition()) {
      stored.addPartition(
          value == null ? StoredValue.newBuilder() : StoredValue.newBuilder().setText(value));
    }
    return stored;
  }

  static Storage decode(StoredTable table) {
    StoredBuckets buckets = table.getBuckets();
    return new Storage(
        table.getPartitionColumnsList(),
        table.hasBuckets()
            ? new Storage.Buckets(
                buckets.getColumnsList(),
                buckets.getSortColumnsList(),
                buckets.getCount(),
                buckets.getFunction())
            : null,
        table.hasLocation() ? table.getLocation() : null,
        table.getReadOnly(),
        table.getPropertiesMap(),
        table.getPartsList().stream().map(Storages::decode).toList(),
        table.getLineage(),
        table.hasTimeline() ? Timelines.decode(table.getTimeline()) : null);
  }

  private static Part decode(StoredPart part) {
    List<@Nullable String> values = new ArrayList<>();
    for (StoredValue value : part.getPartitionList()) {
      values.add(value.hasText() ? value.getText() : null);
    }
    return new Part(
        part.getName(),
        part.getHolder(),
        values,
        part.getBucket(),
        part.getRows(),
        part.getBytes(),
        part.getAbsentColumns(),
        part.hasTimes() ? Timelines.decode(part.getTimes()) : null);
  }
}
