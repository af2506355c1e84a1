package io.rollcall.internal.engines.files.csv;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.engines.stored.PartitionValues;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.Vector;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of existing files. Every field is checked, also of columns that are not asked for, so a
 * bad row fails {@code count(*)} as it fails {@code SELECT *}.
 */
public final class CsvScan implements BatchSource {
  private static final long BATCH_CHARACTERS = 2 << 20;

  private final TableDescriptor table;
  private final List<Column> inFiles;
  private final Iterator<Input> inputs;
  private final Execution execution;
  private final CsvOptions options;
  private final ValueParser parser;
  private final MemoryBudget.Reservation memory;
  private final Vector[] parsed;
  private final Vector[] partition;
  private final Vector[] output;
  private final boolean[] warned;
  private @Nullable CsvFile file;
  private int[] fields = new int[0];
  private List<@Nullable String> partitionValues = List.of();

  /** A file, and its partition's values as {@link PartitionValues} spells them. */
  public record Input(Path path, List<@Nullable String> partition) {}

  /** Gives the wanted columns, of which all but the partition columns are in the files. */
  public CsvScan(
      TableDescriptor table,
      List<Column> inFiles,
      List<Column> wanted,
      List<Input> inputs,
      Execution execution) {
    this.table = table;
    this.inFiles = inFiles;
    this.inputs = inputs.iterator();
    this.execution = execution;
    options = new CsvOptions(table.options());
    parser = new ValueParser(options);
    memory = execution.budget().reserve("Reading " + table.name());
    Vector[] all =
        table.columns().stream().map(column -> Vector.of(column.type(), 0)).toArray(Vector[]::new);
    parsed = pick(all, inFiles.stream().map(Column::name));
    partition = pick(all, table.storage().partitionColumns().stream());
    output = pick(all, wanted.stream().map(Column::name));
    warned = new boolean[parsed.length];
  }

  private Vector[] pick(Vector[] all, Stream<String> names) {
    return names.map(name -> all[table.indexOf(name)]).toArray(Vector[]::new);
  }

  @Override
  public @Nullable Batch next() {
    while (file != null || inputs.hasNext()) {
      execution.cancellation().check();
      if (file == null) {
        Input input = inputs.next();
        partitionValues = input.partition();
        file = new CsvFile(input.path(), options, table);
        fields = file.fieldsOf(inFiles);
        if (file.names().isEmpty()) {
          execution.warn("File " + input.path() + " is empty.");
        }
      }
      int count = fill(file);
      if (count > 0) {
        memory.resize(Batch.of(parsed, count).bytes());
        return Batch.of(output, count);
      }
      closeFile();
    }
    return null;
  }

  private int fill(CsvFile from) {
    for (Vector column : parsed) {
      column.reset(Batch.MAX_ROWS);
    }
    int count = 0;
    long characters = 0;
    while (count < Batch.MAX_ROWS && characters < BATCH_CHARACTERS) {
      Row row = from.next();
      if (row == null) {
        break;
      }
      for (int c = 0; c < parsed.length; c++) {
        String text = from.value(row, fields[c]);
        if (text == null) {
          parsed[c].setNull(count);
        } else {
          characters += text.length();
          convert(text, c, count, from, row);
        }
      }
      count++;
    }
    for (int p = 0; p < partition.length; p++) {
      partition[p].reset(Batch.MAX_ROWS);
      Object value = PartitionValues.parse(partitionValues.get(p), partition[p].type());
      for (int position = 0; position < count; position++) {
        partition[p].set(position, value);
      }
    }
    return count;
  }

  private void convert(String text, int c, int position, CsvFile from, Row row) {
    Column column = inFiles.get(c);
    Kind kind = column.type().kind();
    if (!parser.set(parsed[c], position, text)) {
      throw from.placeOf(row)
          .error(
              "column %s holds '%.60s', which is no %s%s",
              column.name(), text, column.type(), ValueParser.remedy(text, kind));
    }
    if (!warned[c] && kind.isNumeric() && text.startsWith("0") && NumberText.isCode(text)) {
      warned[c] = true;
      execution.warn(
          from.placeOf(row)
              .sentence(
                  "'%.60s' loses its leading zeros, since column %s is %s",
                  text, column.name(), column.type()));
    }
  }

  private void closeFile() {
    if (file != null) {
      file.close();
      file = null;
    }
  }

  @Override
  public void close() {
    closeFile();
    memory.close();
  }
}
