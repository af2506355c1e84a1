package io.rollcall.internal.gateway.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.rollcall.internal.executor.expression.ValueText;
import io.rollcall.internal.executor.time.Zone;
import io.rollcall.internal.gateway.pgcatalog.PgType;
import io.rollcall.internal.protocol.ArrayText;
import io.rollcall.internal.protocol.BinaryVector;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.DecimalVector;
import io.rollcall.internal.protocol.DoubleVector;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Interval;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import java.math.BigDecimal;
import java.time.ZoneId;

/** Writes the values of one column, in PostgreSQL's text or binary form. */
interface ValueWriter {
  /** PostgreSQL counts from the year 2000. */
  long EPOCH_DAYS = 10_957;

  long EPOCH_MILLIS = EPOCH_DAYS * Interval.DAY_MILLIS;

  /** The value is not NULL. */
  void write(Vector column, int row, ByteBuf out);

  /** With its length in front, which is -1 for NULL. */
  default void writeSized(Vector column, int row, ByteBuf out) {
    int start = out.writeInt(-1).writerIndex();
    if (!column.isNull(row)) {
      write(column, row, out);
      out.setInt(start - Integer.BYTES, out.writerIndex() - start);
    }
  }

  static ValueWriter text(DataType type, ZoneId sessionZone) {
    Zone zone = Zone.of(sessionZone);
    if (type.isText()) {
      return ValueWriter::writeText;
    }
    return (column, row, out) -> ByteBufUtil.writeUtf8(out, textOf(column, row, zone));
  }

  static String textOf(Vector column, int row, Zone zone) {
    if (column.type().kind() == Kind.BOOLEAN) {
      return integer(column, row) == 0 ? "f" : "t";
    }
    if (column.type().kind() == Kind.DOUBLE) {
      // The general way takes ten times as long, and gives the same text for numbers of this size.
      double value = ((DoubleVector) column).values()[row];
      if (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e7) {
        return value == Math.rint(value)
            ? Long.toString((long) value)
            : NumberOutput.toString(value, true);
      }
    }
    return ValueText.format(column, row, zone);
  }

  static ValueWriter binary(DataType type) {
    if (type.isArray()) {
      return array(type.elementType());
    }
    return switch (PgType.of(type)) {
      case BOOL -> (column, row, out) -> out.writeByte((int) integer(column, row));
      case INT2 -> (column, row, out) -> out.writeShort((int) integer(column, row));
      case INT4 -> (column, row, out) -> out.writeInt((int) integer(column, row));
      case INT8 -> (column, row, out) -> out.writeLong(integer(column, row));
      case FLOAT4 ->
          (column, row, out) -> out.writeFloat((float) ((DoubleVector) column).values()[row]);
      case FLOAT8 -> (column, row, out) -> out.writeDouble(((DoubleVector) column).values()[row]);
      case NUMERIC ->
          (column, row, out) -> writeNumeric(((DecimalVector) column).decimal(row), out);
      case BYTEA -> (column, row, out) -> out.writeBytes(((BinaryVector) column).binary(row));
      case DATE -> (column, row, out) -> out.writeInt((int) (integer(column, row) - EPOCH_DAYS));
      case TIME -> (column, row, out) -> out.writeLong(micros(integer(column, row)));
      case TIMESTAMP, TIMESTAMPTZ ->
          (column, row, out) -> out.writeLong(micros(integer(column, row) - EPOCH_MILLIS));
      case INTERVAL ->
          (column, row, out) -> {
            Interval interval = Interval.ofPrinted(((TextVector) column).text(row));
            out.writeLong(micros(interval.millis()))
                .writeInt(interval.days())
                .writeInt(interval.months());
          };
      case JSONB -> (column, row, out) -> writeText(column, row, out.writeByte(1));
      default -> ValueWriter::writeText;
    };
  }

  private static ValueWriter array(DataType elementType) {
    ValueWriter elements = binary(elementType);
    int oid = PgType.oidOf(elementType);
    Vector element = Vector.of(elementType, 1);
    return (column, row, out) -> {
      ArrayText.Cursor texts = new ArrayText.Cursor(((TextVector) column).text(row));
      int head = out.writerIndex();
      out.writeInt(texts.hasNext() ? 1 : 0).writeInt(0).writeInt(oid);
      if (texts.hasNext()) {
        out.writeInt(0).writeInt(1);
      }
      for (int count = 1; texts.hasNext(); count++) {
        String text = texts.next();
        element.reset(1);
        if (text == null) {
          element.setNull(0);
          out.setInt(head + Integer.BYTES, 1);
        } else {
          ValueText.parse(text, element, 0);
        }
        elements.writeSized(element, 0, out);
        out.setInt(head + 3 * Integer.BYTES, count);
      }
    };
  }

  /** Digits to the base 10,000, of which the first has the weight. */
  private static void writeNumeric(BigDecimal value, ByteBuf out) {
    int fractionDigits = (value.scale() + 3) / 4;
    String digits = value.abs().setScale(4 * fractionDigits).unscaledValue().toString();
    String padded = value.signum() == 0 ? "" : "0".repeat(-digits.length() & 3) + digits;
    int count = padded.length() / 4;
    int weight = count == 0 ? 0 : count - fractionDigits - 1;
    while (count > 0 && padded.startsWith("0000", 4 * (count - 1))) {
      count--;
    }
    out.writeShort(count)
        .writeShort(weight)
        .writeShort(value.signum() < 0 ? 0x4000 : 0)
        .writeShort(value.scale());
    for (int i = 0; i < count; i++) {
      out.writeShort(Integer.parseInt(padded, 4 * i, 4 * i + 4, 10));
    }
  }

  private static void writeText(Vector column, int row, ByteBuf out) {
    out.writeBytes(((TextVector) column).text(row).getBytes(UTF_8));
  }

  private static long integer(Vector column, int row) {
    return ((LongVector) column).values()[row];
  }

  private static long micros(long millis) {
    if (Math.abs(millis) > Long.MAX_VALUE / 1000) {
      throw ErrorCode.DATETIME_OVERFLOW.error(
          "A time is out of range for PostgreSQL's binary form.");
    }
    return millis * 1000;
  }
}
