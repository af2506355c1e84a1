package io.rollcall.internal.engines.files.csv;

import io.rollcall.internal.protocol.DataType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.regex.Pattern;

/** The type that holds a column's numbers exactly, if they have one decimal mark. */
final class NumberGuess {
  /** Every number with so many digits comes back from a double. */
  private static final int SAFE_DIGITS = 15;

  private static final Pattern ADDRESS = Pattern.compile("[0-9]{1,3}(?:\\.[0-9]{3}){3}");

  private final char mark;
  private boolean anyNumber;
  private boolean floating;
  private boolean beyondLong;
  private boolean beyondDouble;
  private boolean spaced;
  private int wholeDigits;
  private int scale;

  NumberGuess(char mark) {
    this.mark = mark;
  }

  /** False if it is no number with this mark. */
  boolean accept(String text) {
    if (text.length() <= SAFE_DIGITS && NumberText.isSimple(text, mark)) {
      int point = text.indexOf(mark);
      anyNumber = true;
      wholeDigits = Math.max(wholeDigits, point < 0 ? text.length() : point);
      scale = Math.max(scale, point < 0 ? 0 : text.length() - point - 1);
      return true;
    }
    String plain = NumberText.plain(text, mark);
    if (plain == null) {
      boolean special = NumberText.special(text) != null;
      floating |= special;
      return special;
    }
    if ((mark == ',' && ADDRESS.matcher(text).matches())
        || Double.isInfinite(Double.parseDouble(plain))) {
      return false;
    }
    BigDecimal number = new BigDecimal(plain);
    anyNumber = true;
    spaced |= text.indexOf(' ') >= 0;
    floating |= plain.indexOf('e') >= 0 || plain.indexOf('E') >= 0;
    scale = Math.max(scale, number.scale());
    wholeDigits = Math.max(wholeDigits, number.precision() - number.scale());
    if (number.precision() > SAFE_DIGITS) {
      beyondLong |= number.toBigInteger().bitLength() >= Long.SIZE;
      BigDecimal back =
          new BigDecimal(number.doubleValue())
              .round(new MathContext(number.stripTrailingZeros().precision()));
      beyondDouble |= back.compareTo(number) != 0;
    }
    return true;
  }

  /** Text for what no numeric type holds, and for groups of digits such as 555 123 456. */
  DataType type() {
    if (!anyNumber || (spaced && scale == 0)) {
      return DataType.VARCHAR;
    }
    if (floating || (scale > 0 && !beyondDouble)) {
      return DataType.DOUBLE;
    }
    if (scale == 0 && !beyondLong) {
      return DataType.BIGINT;
    }
    return wholeDigits + scale <= DataType.MAX_PRECISION
        ? DataType.decimal(DataType.MAX_PRECISION, scale)
        : DataType.VARCHAR;
  }
}
