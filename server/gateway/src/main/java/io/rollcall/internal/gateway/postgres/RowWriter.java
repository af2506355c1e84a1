package io.rollcall.internal.gateway.postgres;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.rollcall.internal.executor.time.Zone;
import io.rollcall.internal.gateway.connections.FrameEncoder;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.stream.IntStream;

/** Frames as DataRow messages. */
final class RowWriter implements FrameEncoder<ByteBuf> {
  /** A timestamp's text and its length, in a buffer that doubles. */
  static final int BYTES_PER_CELL = 48;

  static final int BYTES_PER_CHARACTER = 4;

  private final Formats formats;
  private final ZoneId zone;
  private final boolean dropsRows;
  private final ByteBuf out = Unpooled.buffer();

  RowWriter(Formats formats, ZoneId zone) {
    this(formats, zone, false);
  }

  private RowWriter(Formats formats, ZoneId zone, boolean dropsRows) {
    this.formats = formats;
    this.zone = zone;
    this.dropsRows = dropsRows;
  }

  /** For rows that are passed over. */
  static RowWriter none() {
    return new RowWriter(Formats.TEXT, ZoneOffset.UTC, true);
  }

  @Override
  public int bytesPerCell() {
    return BYTES_PER_CELL;
  }

  @Override
  public int bytesPerCharacter() {
    return BYTES_PER_CHARACTER;
  }

  @Override
  public void add(Batch batch) {
    if (!dropsRows) {
      write(batch, 'D', formats, zone, out);
    }
  }

  @Override
  public ByteBuf finish() {
    return out;
  }

  /** A message of that type for each row: the count of its values, and each with its length. */
  static void write(Batch batch, char type, Formats formats, ZoneId zone, ByteBuf out) {
    // Enough for most rows, and less than the frame has been charged.
    out.ensureWritable(batch.count() * (batch.width() + 1) * BYTES_PER_CELL / 4);
    if (IntStream.range(0, batch.width()).anyMatch(formats::isBinary)) {
      writeMixed(batch, type, formats, zone, out);
      return;
    }
    TextRows rows = new TextRows(batch, Zone.of(zone));
    for (int i = 0; i < batch.count(); i++) {
      rows.write(type, batch.rows()[i], out);
    }
  }

  private static void writeMixed(
      Batch batch, char type, Formats formats, ZoneId zone, ByteBuf out) {
    ValueWriter[] writers = new ValueWriter[batch.width()];
    for (int c = 0; c < writers.length; c++) {
      DataType column = batch.column(c).type();
      writers[c] =
          formats.isBinary(c) ? ValueWriter.binary(column) : ValueWriter.text(column, zone);
    }
    for (int i = 0; i < batch.count(); i++) {
      int length = Replies.begin(out, type);
      out.writeShort(writers.length);
      for (int c = 0; c < writers.length; c++) {
        writers[c].writeSized(batch.column(c), batch.rows()[i], out);
      }
      Replies.end(out, length);
    }
  }
}
