package io.rollcall.internal.executor.aggregate;

import io.rollcall.internal.executor.expression.ValueText;
import io.rollcall.internal.protocol.ArrayText;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Vector;
import java.util.StringJoiner;

/** The last steps of the {@link Holistic} aggregates that join values. */
final class HolisticFunctions {
  private HolisticFunctions() {}

  /** Arguments: the text, and the separator to put before it. */
  static void stringAgg(Vector[] arguments, int[] rows, Vector out, int outRow) {
    StringBuilder joined = new StringBuilder();
    for (int i = 0; i < rows.length; i++) {
      if (i > 0 && !arguments[1].isNull(rows[i])) {
        joined.append(arguments[1].get(rows[i]));
      }
      joined.append(arguments[0].get(rows[i]));
    }
    out.set(outRow, joined.toString());
  }

  static void singleValue(Vector[] arguments, int[] rows, Vector out, int outRow) {
    if (rows.length > 1) {
      throw ErrorCode.CARDINALITY.error("A subquery that stands for one value gave several rows.");
    }
    out.copy(outRow, arguments[0], rows[0]);
  }

  static void jsonArray(Vector[] arguments, int[] rows, Vector out, int outRow) {
    StringJoiner array = new StringJoiner(", ", "[", "]");
    for (int row : rows) {
      array.add(String.valueOf(arguments[0].get(row)));
    }
    out.set(outRow, array.toString());
  }

  /** Arguments: the key and the value, both JSON. JSONB keeps the last value of a key. */
  static void jsonObject(Vector[] arguments, int[] rows, Vector out, int outRow) {
    StringJoiner object = new StringJoiner(", ", "{ ", " }");
    for (int row : rows) {
      if (arguments[0].isNull(row)) {
        throw ErrorCode.INVALID_ARGUMENT.error("The key of a JSON object cannot be NULL.");
      }
      object.add(arguments[0].get(row) + " : " + arguments[1].get(row));
    }
    ValueText.parse(object.toString(), out, outRow);
  }

  static void arrayAgg(Vector[] arguments, int[] rows, Vector out, int outRow) {
    StringBuilder array = new StringBuilder("{");
    for (int row : rows) {
      ArrayText.append(
          array, arguments[0].isNull(row) ? null : ValueText.element(arguments[0], row));
    }
    out.set(outRow, array.append('}').toString());
  }
}
