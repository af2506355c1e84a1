package io.rollcall.internal.gateway.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.rollcall.internal.executor.time.Zone;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DoubleVector;
import io.rollcall.internal.protocol.Interval;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import java.util.Arrays;

/**
 * Writes a batch's rows in text, as {@link ValueWriter#textOf} gives their values. A row is put
 * together from its end, as digits come, and the commonest values are never made strings.
 */
final class TextRows {
  private static final int PLACES = 6;
  private static final int MILLION = 1_000_000;

  /** A cell that is written without a string, and a row's header. */
  private static final int SHORT_CELL = 72;

  private final Batch batch;
  private final Zone zone;
  private final Day[] days;
  private byte[] text = new byte[4 * SHORT_CELL];
  private int at;

  /** What stands around the clock of the times of one day. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Day(long number, int offset, byte[] before, byte[] after) {
    static final Day NONE = new Day(Long.MIN_VALUE, 0, new byte[0], new byte[0]);

    static Day of(long number, int offset, String time) {
      int clock = time.indexOf(' ') + 1;
      int end = clock;
      while (end < time.length() && "+- ".indexOf(time.charAt(end)) < 0) {
        end++;
      }
      return new Day(
          number,
          offset,
          time.substring(0, clock).getBytes(UTF_8),
          time.substring(end).getBytes(UTF_8));
    }
  }

  TextRows(Batch batch, Zone zone) {
    this.batch = batch;
    this.zone = zone;
    days = new Day[batch.width()];
    Arrays.fill(days, Day.NONE);
  }

  /** Writes one row as a message of that type. */
  void write(char type, int row, ByteBuf out) {
    at = text.length;
    for (int c = days.length - 1; c >= 0; c--) {
      putCell(c, row);
    }
    text[--at] = (byte) days.length;
    text[--at] = (byte) (days.length >> Byte.SIZE);
    putInt(text.length - at + Integer.BYTES);
    text[--at] = (byte) type;
    out.writeBytes(text, at, text.length - at);
  }

  private void putCell(int c, int row) {
    makeRoom(SHORT_CELL);
    Vector column = batch.column(c);
    if (column.isNull(row)) {
      putInt(-1);
      return;
    }
    int later = text.length - at;
    if (!tryDigits(c, column, row)) {
      byte[] bytes =
          (column.type().isText()
                  ? ((TextVector) column).text(row)
                  : ValueWriter.textOf(column, row, zone))
              .getBytes(UTF_8);
      makeRoom(bytes.length + SHORT_CELL);
      putBytes(bytes);
    }
    putInt(text.length - at - later);
  }

  private void makeRoom(int bytes) {
    if (at < bytes) {
      byte[] larger = new byte[text.length + Math.max(bytes, text.length / 2)];
      int moved = at + larger.length - text.length;
      System.arraycopy(text, at, larger, moved, text.length - at);
      text = larger;
      at = moved;
    }
  }

  private boolean tryDigits(int c, Vector column, int row) {
    Kind kind = column.type().kind();
    if (kind == Kind.DOUBLE) {
      return tryFloating(((DoubleVector) column).values()[row]);
    } else if (kind == Kind.TIMESTAMP) {
      putTimestamp(c, (LongVector) column, row);
      return true;
    }
    long value = kind.isInteger() ? ((LongVector) column).values()[row] : Long.MIN_VALUE;
    if (value != Long.MIN_VALUE) {
      putSigned(Math.abs(value), value < 0);
    }
    return value != Long.MIN_VALUE;
  }

  /** A number that so few digits give back is shortest in them. */
  private boolean tryFloating(double value) {
    double size = Math.abs(value);
    long scaled = (long) (size * MILLION + 0.5);
    if (size < 1e-3 || size >= 1e9 || (double) scaled / MILLION != size) {
      return false;
    }
    putFraction((int) (scaled % MILLION), PLACES);
    putSigned(scaled / MILLION, value < 0);
    return true;
  }

  private void putTimestamp(int c, LongVector column, int row) {
    long value = column.values()[row];
    int offset = column.type().isMoment() ? zone.offsetAt(value) : 0;
    long local = value + 1000L * offset;
    long number = Math.floorDiv(local, Interval.DAY_MILLIS);
    if (number != days[c].number || offset != days[c].offset) {
      days[c] = Day.of(number, offset, ValueWriter.textOf(column, row, zone));
    }
    int clock = (int) (local - number * Interval.DAY_MILLIS);
    putBytes(days[c].after);
    putFraction(clock % 1000, 3);
    putTwoDigits(clock / 1000 % 60);
    text[--at] = ':';
    putTwoDigits(clock / 60_000 % 60);
    text[--at] = ':';
    putTwoDigits(clock / 3_600_000);
    putBytes(days[c].before);
  }

  private void putBytes(byte[] bytes) {
    at -= bytes.length;
    System.arraycopy(bytes, 0, text, at, bytes.length);
  }

  private void putInt(int value) {
    at -= Integer.BYTES;
    text[at] = (byte) (value >> 24);
    text[at + 1] = (byte) (value >> 16);
    text[at + 2] = (byte) (value >> 8);
    text[at + 3] = (byte) value;
  }

  private void putTwoDigits(int number) {
    text[--at] = (byte) ('0' + number % 10);
    text[--at] = (byte) ('0' + number / 10);
  }

  /** Without its last zeros. */
  private void putFraction(int fraction, int places) {
    int end = at;
    for (int left = places, rest = fraction; left > 0 && fraction != 0; left--, rest /= 10) {
      if (rest % 10 != 0 || at < end) {
        text[--at] = (byte) ('0' + rest % 10);
      }
    }
    if (fraction != 0) {
      text[--at] = '.';
    }
  }

  private void putSigned(long size, boolean negative) {
    int start = at;
    long rest = size;
    do {
      long tens = rest / 10;
      text[--start] = (byte) ('0' + (rest - 10 * tens));
      rest = tens;
    } while (rest > 0);
    if (negative) {
      text[--start] = '-';
    }
    at = start;
  }
}
