package io.rollcall.internal.engines.stored;

import io.rollcall.internal.catalog.Engine;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.MissingNodes;
import io.rollcall.internal.catalog.Part;
import io.rollcall.internal.catalog.ScanRequest;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.executor.Operators;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.operator.Concatenation;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.ColumnSpec;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Fragment;
import io.rollcall.internal.protocol.wire.Scan;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What every read of a stored table does, whatever its engine. */
public final class StoredRead {
  private StoredRead() {}

  /**
   * Warns of the rows that were never written, and reads the parts that can hold the wanted ones.
   *
   * @param engine reads all the parts that a request's table lists
   */
  public static Engine.Reader open(
      ScanRequest request,
      Execution execution,
      BiFunction<ScanRequest, Execution, Engine.Reader> engine) {
    TableDescriptor table = request.table();
    MissingNodes.report(table, execution);
    GapWarnings.report(request, execution);
    Map<Integer, List<Part>> byWidth =
        Pruning.parts(table, request.fragment()).stream()
            .collect(
                Collectors.groupingBy(
                    Part::absentColumns, LinkedHashMap::new, Collectors.toList()));
    if (byWidth.keySet().stream().allMatch(absent -> absent == 0)) {
      return engine.apply(narrowed(request, byWidth.getOrDefault(0, List.of()), 0), execution);
    }
    Iterator<Map.Entry<Integer, List<Part>>> widths = byWidth.entrySet().iterator();
    BatchSource rows =
        new Concatenation(
            () -> {
              Map.Entry<Integer, List<Part>> width = widths.hasNext() ? widths.next() : null;
              return width == null
                  ? null
                  : engine.apply(narrowed(request, width.getValue(), width.getKey()), execution);
            });
    return new Engine.Reader() {
      @Override
      public @Nullable Batch next() {
        return rows.next();
      }

      @Override
      public void close() {
        rows.close();
      }
    };
  }

  /** The read of parts that were written before the table gained its last columns. */
  private static ScanRequest narrowed(ScanRequest request, List<Part> parts, int absent) {
    List<Column> columns = request.table().columns();
    TableDescriptor table =
        request.table().withColumns(columns.subList(0, columns.size() - absent)).withParts(parts);
    return new ScanRequest(
        table,
        absent == 0 ? request.fragment() : withNulls(request.fragment(), table),
        request.placement(),
        request.aggregated());
  }

  private static Fragment withNulls(Fragment planned, TableDescriptor table) {
    Scan.Builder scan = planned.getScan().toBuilder().clearColumns();
    List<Expression> values = new ArrayList<>();
    for (ColumnSpec column : planned.getScan().getColumnsList()) {
      DataType type = DataType.fromWire(column.getType());
      if (table.indexOf(column.getName()) < 0) {
        values.add(Expressions.literal(null, type));
      } else {
        values.add(Expressions.column(scan.getColumnsCount(), type));
        scan.addColumns(column);
      }
    }
    return scan.getColumnsCount() == values.size()
        ? planned
        : planned.toBuilder().setScan(scan).addOperators(0, Operators.project(values)).build();
  }
}
