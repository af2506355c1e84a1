package io.rollcall.internal.gateway.avatica;

import io.rollcall.internal.executor.expression.ValueText;
import io.rollcall.internal.executor.time.Zone;
import io.rollcall.internal.gateway.connections.Frame;
import io.rollcall.internal.gateway.connections.FrameEncoder;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DoubleVector;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.Vector;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** Frames as Avatica has them: an array of boxed values for each row. */
final class RowEncoder implements FrameEncoder<List<Object>> {
  private final List<Object> rows = new ArrayList<>();
  private final Zone zone;

  /** Avatica has only digits on a clock, so a moment is given as those of that zone. */
  RowEncoder(ZoneId zone) {
    this.zone = Zone.of(zone);
  }

  static Meta.Frame toAvatica(Frame<List<Object>> frame) {
    return new Meta.Frame(frame.offset(), frame.last(), frame.content());
  }

  /** Its protobuf form wraps each value in three messages. */
  @Override
  public int bytesPerCell() {
    return 200;
  }

  @Override
  public int bytesPerCharacter() {
    return 8;
  }

  @Override
  public void add(Batch batch) {
    for (int i = 0; i < batch.count(); i++) {
      @Nullable Object[] cells = new Object[batch.width()];
      for (int c = 0; c < cells.length; c++) {
        cells[c] = cell(batch.column(c), batch.rows()[i]);
      }
      rows.add(cells);
    }
  }

  @Override
  public List<Object> finish() {
    return rows;
  }

  private @Nullable Object cell(Vector column, int row) {
    if (column.isNull(row)) {
      return null;
    }
    if (column.type().isMoment()) {
      return zone.toLocal(((LongVector) column).values()[row]);
    }
    if (column.type().isArray()) {
      return ValueText.format(column, row, zone);
    }
    return switch (column.type().kind()) {
      case TINYINT -> Byte.valueOf((byte) ((LongVector) column).values()[row]);
      case SMALLINT -> Short.valueOf((short) ((LongVector) column).values()[row]);
      case INTEGER, DATE, TIME -> Integer.valueOf((int) ((LongVector) column).values()[row]);
      case BIGINT, TIMESTAMP -> Long.valueOf(((LongVector) column).values()[row]);
      case REAL -> Float.valueOf((float) ((DoubleVector) column).values()[row]);
      case BOOLEAN, DOUBLE, DECIMAL, VARCHAR, VARBINARY -> column.get(row);
    };
  }
}
