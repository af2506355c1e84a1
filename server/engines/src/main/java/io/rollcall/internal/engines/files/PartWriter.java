package io.rollcall.internal.engines.files;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Part;
import io.rollcall.internal.catalog.Storage;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableWriter;
import io.rollcall.internal.engines.stored.BucketFunction;
import io.rollcall.internal.engines.stored.PartitionValues;
import io.rollcall.internal.executor.expression.ValueText;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BinaryVector;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.Vector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * One write. Rows are staged in DuckDB, a round at a time, and each round gives one file for each
 * partition and bucket that it has rows for. The files stay hidden until all are complete.
 */
final class PartWriter implements TableWriter {
  private static final int MAX_TARGETS = 10_000;
  private static final long ROUND_BYTES = 1L << 30;

  /** For more files than this, sorting once is cheaper than searching all rows for each. */
  private static final int MAX_SEARCHES = 16;

  private final TableDescriptor table;
  private final FileFormat format;
  private final TableFolder folder;
  private final String writeId;
  private final DuckDb duck;
  private final Execution execution;
  private final Path staging;
  private final List<Column> columns;
  private final int[] partitionColumns;
  private final BucketFunction buckets;
  private final MemoryBudget.Reservation memory;
  private final Map<Key, Target> targets = new LinkedHashMap<>();
  private final Target[] targetOfRow = new Target[Batch.MAX_ROWS];
  private final List<Written> written = new ArrayList<>();
  private @Nullable DuckSession session;
  private @Nullable StagedRows staged;
  private long keyBytes;

  private record Key(List<@Nullable String> partition, int bucket) {}

  private record Written(Path file, Target target, long rows) {}

  /** A partition's bucket, and what the current round holds for it. */
  static final class Target {
    final int number;
    private final Key key;
    private final List<@Nullable String> shown;
    private long rows;
    private long bytes;

    private Target(int number, Key key, List<@Nullable String> shown) {
      this.number = number;
      this.key = key;
      this.shown = shown;
    }

    void count(long rowBytes) {
      rows++;
      bytes += rowBytes;
    }
  }

  PartWriter(
      TableDescriptor table,
      FileFormat format,
      TableFolder folder,
      String writeId,
      DuckDb duck,
      Execution execution) {
    this.table = table;
    this.format = format;
    this.folder = folder;
    this.writeId = writeId;
    this.duck = duck;
    this.execution = execution;
    columns = DataFile.columnsOf(table);
    partitionColumns =
        table.storage().partitionColumns().stream().mapToInt(table::indexOf).toArray();
    buckets = BucketFunction.of(table);
    memory = execution.budget().reserve("Writing " + table.name());
    try {
      staging = folder.stage(writeId);
    } catch (IOException e) {
      throw Failures.of(Failures.writing(table), e);
    }
  }

  @Override
  public void write(Batch batch) {
    for (int i = 0; i < batch.count(); i++) {
      targetOfRow[i] = targetOf(batch, batch.rows()[i]);
    }
    if (staged == null) {
      session = duck.open(Failures.writing(table), execution);
      staged = new StagedRows(session, table, format);
    }
    staged.add(batch, targetOfRow);
    if (staged.bytes() > ROUND_BYTES) {
      endRound();
    }
  }

  private Target targetOf(Batch batch, int row) {
    List<@Nullable String> partition = new ArrayList<>(partitionColumns.length);
    for (int column : partitionColumns) {
      partition.add(PartitionValues.text(batch.column(column), row));
    }
    Key key = new Key(partition, buckets.bucketOf(batch, row));
    Target known = targets.get(key);
    return known != null ? known : newTarget(key, batch, row);
  }

  private Target newTarget(Key key, Batch batch, int row) {
    if (targets.size() == MAX_TARGETS) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "One write can fill at most %,d partitions and buckets; partition %s by a column with fewer values.",
          MAX_TARGETS, table.name());
    }
    List<@Nullable String> shown = new ArrayList<>();
    for (int column : partitionColumns) {
      Vector values = batch.column(column);
      if (values.isNull(row)) {
        shown.add(null);
      } else {
        keyBytes += 2L * StagedRows.checkedSize(table.columns().get(column), values, row);
        shown.add(
            values instanceof BinaryVector
                ? PartitionValues.text(values, row)
                : ValueText.format(values, row));
        if ("".equals(shown.get(shown.size() - 1)) && table.storage().location() != null) {
          execution.warn(
              "No folder can be named after the empty text in column "
                  + table.columns().get(column).name()
                  + ", so other tools than Rollcall will read NULL there.");
        }
      }
    }
    memory.resize(keyBytes);
    Target target = new Target(targets.size(), key, shown);
    targets.put(key, target);
    return target;
  }

  private void endRound() {
    if (staged == null || session == null) {
      return;
    }
    staged.seal();
    List<Target> filled = targets.values().stream().filter(target -> target.rows > 0).toList();
    String source = StagedRows.TABLE;
    if (filled.size() > MAX_SEARCHES) {
      session.execute(
          "CREATE TEMPORARY TABLE sorted AS FROM %s ORDER BY %s, rowid"
              .formatted(source, StagedRows.FILE_NUMBER));
      session.execute("DROP TABLE " + source);
      source = "sorted";
    }
    for (Target target : filled) {
      Path file = staging.resolve(written.size() + ".tmp");
      long copied = session.execute(copy(source, target, file));
      if (copied != target.rows) {
        throw ErrorCode.INTERNAL.error(
            "%s: a file got %d of its %d rows.", Failures.writing(table), copied, target.rows);
      }
      written.add(new Written(file, target, target.rows));
      target.rows = 0;
      target.bytes = 0;
    }
    endSession();
  }

  private String copy(String source, Target target, Path file) {
    StringJoiner items = new StringJoiner(", ");
    for (Column column : columns) {
      items.add(format.stored(table, column, stagedValue(column)));
    }
    StringJoiner order = new StringJoiner(", ", " ORDER BY ", "").setEmptyValue("");
    Storage.Buckets clustering = table.storage().buckets();
    for (String name : clustering == null ? List.<String>of() : clustering.sortColumns()) {
      Column column = table.columns().get(table.indexOf(name));
      if (columns.contains(column)) {
        order.add(stagedValue(column) + " NULLS LAST");
      }
    }
    return String.format(
        Locale.ROOT,
        "COPY (SELECT %s FROM %s s WHERE s.%s = %d%s) TO %s (%s)",
        items,
        source,
        StagedRows.FILE_NUMBER,
        target.number,
        order,
        DuckSql.text(file.toString()),
        format.copyOptions(table, columns, target.bytes / target.rows));
  }

  private String stagedValue(Column column) {
    return "s." + DuckSql.column(columns.indexOf(column));
  }

  @Override
  public List<Part> finish() {
    endRound();
    List<Part> parts = new ArrayList<>();
    try {
      for (Written each : written) {
        execution.cancellation().check();
        Key key = each.target().key;
        long bytes = Files.size(each.file());
        String name = folder.place(each.file(), fileName(parts.size(), key), each.target().shown);
        parts.add(new Part(name, "", key.partition(), key.bucket(), each.rows(), bytes));
      }
      folder.complete(staging);
    } catch (IOException e) {
      throw Failures.of(Failures.writing(table), e);
    }
    return parts;
  }

  private String fileName(int number, Key key) {
    String bucket = table.storage().buckets() == null ? "" : "-bucket-" + key.bucket();
    return TableFolder.fileName(writeId, number + bucket + format.ending(table));
  }

  /** The staged rows go with their connection. */
  private void endSession() {
    if (session != null) {
      session.close();
    }
    session = null;
    staged = null;
  }

  @Override
  public void close() {
    endSession();
    memory.close();
  }
}
