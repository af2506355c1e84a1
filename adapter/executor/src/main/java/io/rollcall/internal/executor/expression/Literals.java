package io.rollcall.internal.executor.expression;

import com.google.protobuf.ByteString;
import io.rollcall.internal.protocol.BinaryVector;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.DecimalVector;
import io.rollcall.internal.protocol.DoubleVector;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.Literal;
import java.math.BigDecimal;
import java.util.regex.Pattern;

/** Converts between a literal and a vector of one row. */
final class Literals {
  private static final Pattern PLAIN_DECIMAL = Pattern.compile("-?[0-9]{1,38}(\\.[0-9]{1,38})?");

  private Literals() {}

  static Literal encode(Vector value) {
    Literal.Builder literal = Literal.newBuilder();
    if (value.isNull(0)) {
      return literal.build();
    }
    if (value instanceof LongVector longs) {
      literal.setInteger(longs.values()[0]);
    } else if (value instanceof DoubleVector doubles) {
      literal.setFloating(doubles.values()[0]);
    } else if (value instanceof DecimalVector decimals) {
      literal.setText(decimals.decimal(0).toPlainString());
    } else if (value instanceof TextVector text) {
      literal.setText(text.text(0));
    } else {
      literal.setBinary(ByteString.copyFrom(((BinaryVector) value).binary(0)));
    }
    return literal.build();
  }

  static Vector decode(Literal literal, DataType type) {
    Vector value = Vector.of(type, 1);
    if (literal.getValueCase() == Literal.ValueCase.VALUE_NOT_SET) {
      value.setNull(0);
    } else if (value instanceof LongVector longs && literal.hasInteger()) {
      longs.values()[0] = Arithmetic.inRange(literal.getInteger(), type.kind());
    } else if (value instanceof DoubleVector && literal.hasFloating()) {
      value.set(0, literal.getFloating());
    } else if (value instanceof DecimalVector
        && PLAIN_DECIMAL.matcher(literal.getText()).matches()) {
      value.set(0, new BigDecimal(literal.getText()));
    } else if (value instanceof TextVector && literal.hasText()) {
      value.set(0, literal.getText());
    } else if (value instanceof BinaryVector && literal.hasBinary()) {
      value.set(0, literal.getBinary().toByteArray());
    } else {
      throw ErrorCode.MALFORMED_MESSAGE.error("A literal does not hold a %s.", type);
    }
    return value;
  }
}
