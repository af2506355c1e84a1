package io.rollcall.internal.catalog;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where and how a stored table keeps its rows. Column names are in their declared spelling.
 *
 * @param location the file or folder of an external table; null for a managed one
 * @param readOnly whether the table was declared over files that others wrote, and so has no parts
 * @param properties the user's own notes, which no engine reads
 * @param parts the current version: all of the table's rows, and nothing else
 * @param lineage the write that last replaced the rows; appends and compaction keep it
 * @param timeline null unless it is a table of snapshots
 */
public record Storage(
    List<String> partitionColumns,
    @Nullable Buckets buckets,
    @Nullable String location,
    boolean readOnly,
    Map<String, String> properties,
    List<Part> parts,
    String lineage,
    @Nullable Timeline timeline) {
  public static final Storage NONE = of(List.of(), null, null, Map.of());

  public Storage {
    partitionColumns = List.copyOf(partitionColumns);
    properties = Map.copyOf(properties);
    parts = List.copyOf(parts);
  }

  /** As the clauses of CREATE TABLE give it. */
  public static Storage of(
      List<String> partitionColumns,
      @Nullable Buckets buckets,
      @Nullable String location,
      Map<String, String> properties) {
    return new Storage(partitionColumns, buckets, location, false, properties, List.of(), "", null);
  }

  public long rows() {
    return parts.stream().mapToLong(Part::rows).sum();
  }

  public Storage withParts(List<Part> others) {
    return new Storage(
        partitionColumns, buckets, location, readOnly, properties, others, lineage, timeline);
  }

  public Storage withProperties(Map<String, String> others) {
    return new Storage(
        partitionColumns, buckets, location, readOnly, others, parts, lineage, timeline);
  }

  public Storage withPartitionColumns(List<String> others) {
    return new Storage(others, buckets, location, readOnly, properties, parts, lineage, timeline);
  }

  public Storage at(String place, boolean writtenByOthers) {
    return new Storage(
        partitionColumns, buckets, place, writtenByOthers, properties, parts, lineage, timeline);
  }

  public Storage withBuckets(@Nullable Buckets others) {
    return new Storage(
        partitionColumns, others, location, readOnly, properties, parts, lineage, timeline);
  }

  public Storage withTimeline(@Nullable Timeline other) {
    return new Storage(
        partitionColumns, buckets, location, readOnly, properties, parts, lineage, other);
  }

  public Storage withLineage(String writeId) {
    return new Storage(
        partitionColumns, buckets, location, readOnly, properties, parts, writeId, timeline);
  }

  /**
   * CLUSTERED BY.
   *
   * @param sortColumns each part is in their ascending order, NULL last
   * @param function the name of the hash that chooses a row's bucket
   */
  public record Buckets(
      List<String> columns, List<String> sortColumns, int count, String function) {
    /** Iceberg's bucket transform. */
    public static final String MURMUR3 = "iceberg_murmur3_32";

    public Buckets {
      columns = List.copyOf(columns);
      sortColumns = List.copyOf(sortColumns);
    }
  }
}
