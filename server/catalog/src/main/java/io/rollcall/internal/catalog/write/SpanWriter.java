package io.rollcall.internal.catalog.write;

import io.rollcall.internal.catalog.Part;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableWriter;
import io.rollcall.internal.catalog.TimeSpan;
import io.rollcall.internal.catalog.Timeline;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.LongVector;
import java.time.Instant;
import java.util.List;
import java.util.LongSummaryStatistics;

/** Notes in a write's parts the span of its values of {@code snapshot_at}. */
final class SpanWriter implements TableWriter {
  private final TableWriter writer;
  private final TableDescriptor table;
  private final int column;
  private final LongSummaryStatistics millis = new LongSummaryStatistics();
  private boolean undated;

  private SpanWriter(TableWriter writer, TableDescriptor table, int column) {
    this.writer = writer;
    this.table = table;
    this.column = column;
  }

  static TableWriter around(TableWriter writer, TableDescriptor table) {
    int column = Timeline.timeColumnOf(table);
    return column < 0 ? writer : new SpanWriter(writer, table, column);
  }

  @Override
  public void write(Batch batch) {
    LongVector times = (LongVector) batch.column(column);
    for (int i = 0; i < batch.count(); i++) {
      if (times.isNull(batch.rows()[i])) {
        undated = true;
      } else {
        millis.accept(times.values()[batch.rows()[i]]);
      }
    }
    if (undated && table.storage().timeline() != null) {
      throw ErrorCode.CONSTRAINT.error(
          "Every row of %s needs a snapshot_at, by which it is kept.", table.name());
    }
    writer.write(batch);
  }

  @Override
  public List<Part> finish() {
    TimeSpan span =
        undated || millis.getCount() == 0
            ? null
            : new TimeSpan(
                Instant.ofEpochMilli(millis.getMin()), Instant.ofEpochMilli(millis.getMax()));
    return writer.finish().stream().map(part -> part.withTimes(span)).toList();
  }

  @Override
  public void close() {
    writer.close();
  }
}
