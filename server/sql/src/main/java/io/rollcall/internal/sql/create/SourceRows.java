package io.rollcall.internal.sql.create;

import io.rollcall.internal.catalog.Timeline;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.sql.ResultColumn;
import java.time.Instant;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows that are to be written, and have not been started. */
record SourceRows(List<Column> columns, Supplier<BatchSource> start) {
  static SourceRows of(List<ResultColumn> columns, Supplier<BatchSource> start) {
    return new SourceRows(
        columns.stream().map(column -> new Column(column.label(), column.type())).toList(), start);
  }

  /** The same rows after a first column {@code snapshot_at}. */
  SourceRows takenAt(Instant moment) {
    if (columns.stream()
        .anyMatch(each -> Names.fold(each.name()).equals(Timeline.SNAPSHOT_AT.name()))) {
      throw ErrorCode.DUPLICATE_COLUMN.error(
          "A snapshot starts with a column snapshot_at of its own; give the query's another name.");
    }
    Vector time = Vector.of(Timeline.SNAPSHOT_AT.type(), Batch.MAX_ROWS);
    IntStream.range(0, Batch.MAX_ROWS).forEach(row -> time.set(row, moment));
    return mapped(
        Stream.concat(Stream.of(Timeline.SNAPSHOT_AT), columns.stream()).toList(),
        (batch, column) -> column == 0 ? time : batch.column(column - 1));
  }

  SourceRows without(List<Column> unwanted) {
    List<Column> rest = columns.stream().filter(column -> !unwanted.contains(column)).toList();
    return mapped(rest, (batch, column) -> batch.column(columns.indexOf(rest.get(column))));
  }

  private SourceRows mapped(List<Column> others, BiFunction<Batch, Integer, Vector> values) {
    return new SourceRows(
        others,
        () -> {
          BatchSource source = start.get();
          BatchSource changed =
              () -> {
                Batch batch = source.next();
                return batch == null
                    ? null
                    : batch.withColumns(
                        IntStream.range(0, others.size())
                            .mapToObj(c -> values.apply(batch, c))
                            .toArray(Vector[]::new));
              };
          return changed.closing(source::close);
        });
  }
}
