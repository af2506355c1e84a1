package io.rollcall.internal.engines.files;

import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.protocol.Column;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file of a table.
 *
 * @param partition its value in each partition column, as {@link PartitionValues} spells it
 */
record DataFile(Path path, long bytes, List<@Nullable String> partition) {
  /** The table's columns that are in its files. The others are in the names of its folders. */
  static List<Column> columnsOf(TableDescriptor table) {
    return table.columns().stream()
        .filter(column -> !table.storage().partitionColumns().contains(column.name()))
        .toList();
  }
}
