package io.rollcall.internal.gateway.postgres;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.rollcall.internal.executor.time.Zone;
import io.rollcall.internal.protocol.DoubleVector;
import io.rollcall.internal.protocol.Interval;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.Vector;

/**
 * Writes the commonest values of one column as {@link ValueWriter#textOf} gives them, but without
 * making a string of each.
 */
final class Digits {
  private static final int PLACES = 6;
  private static final double MILLION = 1e6;

  /** Filled from its end. */
  private final byte[] text = new byte[24];

  private final Zone zone;
  private int start;
  private long day = Long.MIN_VALUE;
  private int offset;
  private byte[] beforeClock = {};
  private byte[] afterClock = {};

  Digits(Zone zone) {
    this.zone = zone;
  }

  void integer(Vector column, int row, ByteBuf out) {
    long value = ((LongVector) column).values()[row];
    if (value == Long.MIN_VALUE) {
      general(column, row, out);
      return;
    }
    start = text.length;
    put(Math.abs(value), 1);
    send(value < 0, out);
  }

  /** A number that so few digits give back is shortest in them. */
  void floating(Vector column, int row, ByteBuf out) {
    double value = ((DoubleVector) column).values()[row];
    double size = Math.abs(value);
    long scaled = (long) (size * MILLION + 0.5);
    if (size < 1e-3 || size >= 1e9 || (double) scaled / MILLION != size) {
      general(column, row, out);
      return;
    }
    start = text.length;
    putFraction(scaled % 1_000_000, PLACES);
    put(scaled / 1_000_000, 1);
    send(value < 0, out);
  }

  void timestamp(Vector column, int row, ByteBuf out) {
    long value = ((LongVector) column).values()[row];
    int seconds = column.type().isMoment() ? zone.offsetAt(value) : 0;
    long local = value + 1000L * seconds;
    if (Math.floorDiv(local, Interval.DAY_MILLIS) != day || seconds != offset) {
      learnDay(ValueWriter.textOf(column, row, zone));
      day = Math.floorDiv(local, Interval.DAY_MILLIS);
      offset = seconds;
    }
    int clock = (int) Math.floorMod(local, Interval.DAY_MILLIS);
    start = text.length;
    putFraction(clock % 1000, 3);
    put(clock / 1000 % 60, 2);
    text[--start] = ':';
    put(clock / 60_000 % 60, 2);
    text[--start] = ':';
    put(clock / 3_600_000, 2);
    send(false, out.writeBytes(beforeClock));
    out.writeBytes(afterClock);
  }

  private void learnDay(String whole) {
    int clock = whole.indexOf(' ') + 1;
    int end = clock;
    while (end < whole.length() && "+- ".indexOf(whole.charAt(end)) < 0) {
      end++;
    }
    beforeClock = whole.substring(0, clock).getBytes(US_ASCII);
    afterClock = whole.substring(end).getBytes(US_ASCII);
  }

  private void putFraction(long fraction, int places) {
    if (fraction != 0) {
      long rest = fraction;
      int left = places;
      for (; rest % 10 == 0; rest /= 10) {
        left--;
      }
      put(rest, left);
      text[--start] = '.';
    }
  }

  private void put(long number, int leastDigits) {
    int at = start;
    for (long rest = number; rest > 0 || start - at < leastDigits; rest /= 10) {
      text[--at] = (byte) ('0' + rest % 10);
    }
    start = at;
  }

  private void send(boolean negative, ByteBuf out) {
    if (negative) {
      text[--start] = '-';
    }
    out.writeBytes(text, start, text.length - start);
  }

  private void general(Vector column, int row, ByteBuf out) {
    ByteBufUtil.writeAscii(out, ValueWriter.textOf(column, row, zone));
  }
}
