package io.rollcall.internal.gateway.postgres;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.executor.expression.ValueText;
import io.rollcall.internal.gateway.connections.ParameterValues;
import io.rollcall.internal.gateway.pgcatalog.PgType;
import io.rollcall.internal.protocol.ArrayText;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Interval;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.sql.Parameters;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Reads parameters. Most become PostgreSQL's text for them, which is read in the session's zone.
 */
final class ValueReader {
  private static final int NEGATIVE = 0x4000;
  private static final BigDecimal BASE = BigDecimal.valueOf(10_000);
  private static final int MAX_GROUPS = 250;

  private ValueReader() {}

  /** The type to cast the parameter to, or null to leave it as it is. */
  static @Nullable String castFor(int oid, boolean toDescribe) {
    PgType type =
        PgType.find(oid)
            .orElseThrow(
                () -> ErrorCode.UNSUPPORTED.error("Rollcall has no type with the OID %d.", oid));
    // A decimal has the digits of its value, which a description cannot know.
    if (oid == PgType.NUMERIC.oid && !toDescribe) {
      return null;
    }
    return type.ours.sqlName() + (oid == type.arrayOid ? "[]" : "");
  }

  static Object read(int oid, ByteBuffer bytes, boolean binary) {
    PgType type = PgType.find(oid).orElseThrow();
    if (oid == PgType.BYTEA.oid && binary) {
      return bytesOf(bytes);
    }
    String text =
        binary ? textOfBinary(type, oid == type.arrayOid, bytes) : ClientMessage.utf8(bytes);
    if (oid == PgType.NUMERIC.oid) {
      return ParameterValues.decimal(text.strip());
    }
    if (oid == type.oid
        && (type.ours.kind().isNumeric() || type == PgType.BOOL || type == PgType.BYTEA)) {
      Vector value = Vector.of(type.ours, 1);
      ValueText.parse(text, value, 0);
      return requireNonNull(value.get(0));
    }
    DataType ours = oid == type.oid ? type.ours : DataType.arrayOf(type.ours);
    return ours.isText() ? text : new Parameters.Typed(ours, text);
  }

  private static String textOfBinary(PgType type, boolean array, ByteBuffer bytes) {
    try {
      String text = array ? array(type, bytes) : single(type, bytes);
      if (!bytes.hasRemaining()) {
        return text;
      }
    } catch (BufferUnderflowException
        | IndexOutOfBoundsException
        | DateTimeException
        | ArithmeticException e) {
      throw malformed(type).causedBy(e);
    }
    throw malformed(type);
  }

  private static String single(PgType type, ByteBuffer in) {
    return switch (type) {
      case BOOL -> in.get() == 0 ? "f" : "t";
      case INT2 -> Short.toString(in.getShort());
      case INT4 -> Integer.toString(in.getInt());
      case OID -> Integer.toUnsignedString(in.getInt());
      case INT8 -> Long.toString(in.getLong());
      case FLOAT4 -> Float.toString(in.getFloat());
      case FLOAT8 -> Double.toString(in.getDouble());
      case NUMERIC -> numeric(in).toPlainString();
      case BYTEA -> "\\x" + HexFormat.of().formatHex(bytesOf(in));
      case DATE -> temporal(DataType.DATE, in.getInt() + ValueWriter.EPOCH_DAYS);
      case TIME -> temporal(DataType.TIME, Math.floorDiv(in.getLong(), 1000));
      case TIMESTAMP, TIMESTAMPTZ ->
          temporal(type.ours, Math.floorDiv(in.getLong(), 1000) + ValueWriter.EPOCH_MILLIS);
      case INTERVAL -> {
        long millis = in.getLong() / 1000;
        int days = in.getInt();
        yield Interval.of(in.getInt(), days, millis).toString();
      }
      case UUID -> new UUID(in.getLong(), in.getLong()).toString();
      case JSONB -> {
        if (in.get() != 1) {
          throw malformed(type);
        }
        yield ClientMessage.utf8(in);
      }
      case TEXT, JSON, CHAR, NAME, BPCHAR, VARCHAR -> ClientMessage.utf8(in);
    };
  }

  private static String temporal(DataType type, long value) {
    if (value < type.kind().minimum() || value > type.kind().maximum()) {
      throw ErrorCode.DATETIME_OVERFLOW.error(
          "A parameter is out of range for %s.", type.sqlName());
    }
    LongVector single = new LongVector(type, 1);
    single.values()[0] = value;
    return ValueText.format(single, 0);
  }

  private static BigDecimal numeric(ByteBuffer in) {
    int count = in.getChar();
    int weight = in.getShort();
    int sign = in.getChar();
    int scale = in.getChar();
    if ((sign & ~NEGATIVE) != 0
        || count > MAX_GROUPS
        || Math.abs(weight) > MAX_GROUPS
        || scale > 4 * MAX_GROUPS) {
      throw ErrorCode.OUT_OF_RANGE.error(
          "A parameter is no finite number, or out of range for DECIMAL.");
    }
    BigDecimal digits = BigDecimal.ZERO;
    for (int i = 0; i < count; i++) {
      digits = digits.multiply(BASE).add(BigDecimal.valueOf(in.getChar()));
    }
    BigDecimal value =
        digits.scaleByPowerOfTen(4 * (weight + 1 - count)).setScale(scale, RoundingMode.DOWN);
    return sign == NEGATIVE ? value.negate() : value;
  }

  private static String array(PgType type, ByteBuffer in) {
    int dimensions = in.getInt();
    in.getInt(); // whether there are NULLs
    if (in.getInt() != type.oid) {
      throw malformed(type);
    }
    int count = dimensions == 0 ? 0 : in.getInt();
    if (dimensions != 0 && (dimensions != 1 || in.getInt() != 1)) {
      throw ErrorCode.UNSUPPORTED.error("Rollcall's arrays have one dimension, which starts at 1.");
    }
    StringBuilder text = new StringBuilder("{");
    for (int i = 0; i < count; i++) {
      int length = in.getInt();
      ArrayText.append(
          text, length == -1 ? null : textOfBinary(type, false, in.slice(in.position(), length)));
      in.position(in.position() + Math.max(0, length));
    }
    return text.append('}').toString();
  }

  private static byte[] bytesOf(ByteBuffer in) {
    byte[] bytes = new byte[in.remaining()];
    in.get(bytes);
    return bytes;
  }

  private static RollcallException malformed(PgType type) {
    return ErrorCode.INVALID_BINARY.error(
        "A parameter is not in the binary form of %s.", type.name().toLowerCase(Locale.ROOT));
  }
}
