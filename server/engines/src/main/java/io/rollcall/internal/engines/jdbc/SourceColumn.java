package io.rollcall.internal.engines.jdbc;

import io.rollcall.internal.protocol.DataType;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A column as its database describes it.
 *
 * @param declared its type, in a form that the dialect reads
 * @param utf8 whether its text is stored in full UTF-8, whose byte order is our order
 */
record SourceColumn(String name, String declared, boolean nullable, boolean utf8, String remark) {
  private static final Pattern SIZES =
      Pattern.compile("\\(\\s*(\\d{1,9})\\s*(?:,\\s*(-?\\d{1,9})\\s*)?\\)");

  /** The type in lower case, without what it has in brackets. */
  String baseType() {
    return declared.toLowerCase(Locale.ROOT).replaceFirst("(?s)\\s*\\(.*\\)", "").strip();
  }

  /** The first number in brackets: a length or a precision. */
  int size(int otherwise) {
    Matcher sizes = SIZES.matcher(declared);
    return sizes.find() ? Integer.parseInt(sizes.group(1)) : otherwise;
  }

  /** Our DECIMAL of the declared precision and scale, or null if we have none. */
  @Nullable DataType decimal() {
    Matcher sizes = SIZES.matcher(declared);
    if (!sizes.find()) {
      return null;
    }
    int precision = Integer.parseInt(sizes.group(1));
    int scale = sizes.group(2) == null ? 0 : Integer.parseInt(sizes.group(2));
    // PostgreSQL's numeric(5, -3) holds 12345000, and its numeric(2, 5) holds 0.00012.
    int digits = Math.max(precision - scale, 0) + Math.max(scale, 0);
    return precision >= 1 && digits <= DataType.MAX_PRECISION
        ? DataType.decimal(digits, Math.max(scale, 0))
        : null;
  }
}
