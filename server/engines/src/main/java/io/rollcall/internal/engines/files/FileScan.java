package io.rollcall.internal.engines.files;

import static java.util.stream.Collectors.joining;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.engines.jdbc.DuckDbSelect;
import io.rollcall.internal.engines.stored.PartitionValues;
import io.rollcall.internal.executor.Pipeline;
import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Fragment;
import io.rollcall.internal.protocol.wire.Operator;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;

/** One fragment over some of a table's files. */
record FileScan(TableDescriptor table, Fragment fragment, DuckDb duck, Execution execution) {
  List<Column> columns() {
    return fragment.getScan().getColumnsList().stream().map(Column::fromWire).toList();
  }

  /**
   * Selects the scan's columns from files that are alike.
   *
   * @param reader a call that gives their {@code width} columns, which are then known by position
   * @param inFiles the value of a column that is not a partition column
   */
  String select(String reader, int width, List<DataFile> files, Function<Column, String> inFiles) {
    StringJoiner items = new StringJoiner(", ").setEmptyValue("1");
    for (Column column : columns().stream().distinct().toList()) {
      int partition = table.storage().partitionColumns().indexOf(column.name());
      String value =
          partition < 0 ? inFiles.apply(column) : partitionValue(files, partition, column.type());
      items.add(value + " AS " + DuckDbSelect.quoted(column.name()));
    }
    String positions = IntStream.range(0, width).mapToObj(DuckSql::column).collect(joining(", "));
    return "SELECT " + items + " FROM " + reader + " f(" + positions + ")";
  }

  /** From our own list, since DuckDB's reading of a folder's name is not exact for every value. */
  private static String partitionValue(List<DataFile> files, int partition, DataType type) {
    return DuckSql.byFile(
        files,
        file ->
            DuckSql.literal(PartitionValues.parse(file.partition().get(partition), type), type));
  }

  /**
   * Runs the fragment over the rows of all the selects. A parameter may turn out to hold what
   * DuckDB cannot, and the operators from that one on then run here.
   */
  BatchSource inDuckDb(List<String> selects) {
    DuckDbSelect select =
        DuckDbSelect.of(fragment, "(" + String.join(" UNION ALL ", selects) + ")");
    return finish(new DuckRead(this, select), select.types(), select.operators());
  }

  /** Runs the operators that are left over rows that have been through the first {@code done}. */
  BatchSource finish(BatchSource rows, List<DataType> types, int done) {
    List<Operator> left = fragment.getOperatorsList().subList(done, fragment.getOperatorsCount());
    return Pipeline.check(types, left, ExpressionCompiler.STANDARD)
        .open(rows, execution.budget(), execution.cancellation());
  }
}
