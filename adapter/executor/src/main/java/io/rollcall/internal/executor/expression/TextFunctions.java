package io.rollcall.internal.executor.expression;

import static io.rollcall.internal.executor.expression.Kernel.longs;
import static io.rollcall.internal.executor.expression.Kernel.text;
import static io.rollcall.internal.protocol.Kind.BIGINT;
import static io.rollcall.internal.protocol.Kind.BOOLEAN;
import static io.rollcall.internal.protocol.Kind.INTEGER;
import static io.rollcall.internal.protocol.Kind.VARCHAR;

import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import java.util.Map;

/** The signatures of the functions on text. {@link Texts} does their work. */
final class TextFunctions {
  private TextFunctions() {}

  static void register(Map<String, ScalarFunction> functions) {
    functions.put(
        "upper", textual((in, r) -> Texts.map(text(in[0], r), Character::toUpperCase), VARCHAR));
    functions.put(
        "lower", textual((in, r) -> Texts.map(text(in[0], r), Character::toLowerCase), VARCHAR));
    functions.put(
        "reverse",
        textual((in, r) -> new StringBuilder(text(in[0], r)).reverse().toString(), VARCHAR));
    functions.put(
        "concat",
        textual((in, r) -> Texts.concat(text(in[0], r), text(in[1], r)), VARCHAR, VARCHAR));
    functions.put(
        "ltrim",
        textual((in, r) -> Texts.trimStart(text(in[0], r), text(in[1], r)), VARCHAR, VARCHAR));
    functions.put(
        "rtrim",
        textual((in, r) -> Texts.trimEnd(text(in[0], r), text(in[1], r)), VARCHAR, VARCHAR));
    functions.put(
        "left", textual((in, r) -> Texts.left(text(in[0], r), longs(in[1])[r]), VARCHAR, BIGINT));
    functions.put(
        "right", textual((in, r) -> Texts.right(text(in[0], r), longs(in[1])[r]), VARCHAR, BIGINT));
    functions.put(
        "repeat",
        textual((in, r) -> Texts.repeat(text(in[0], r), longs(in[1])[r]), VARCHAR, BIGINT));
    functions.put(
        "substring",
        textual(
            (in, r) -> Texts.substring(text(in[0], r), longs(in[1])[r], longs(in[2])[r]),
            VARCHAR,
            BIGINT,
            BIGINT));
    functions.put(
        "replace",
        textual(
            (in, r) -> Texts.replace(text(in[0], r), text(in[1], r), text(in[2], r)),
            VARCHAR,
            VARCHAR,
            VARCHAR));
    functions.put(
        "split_part",
        textual(
            (in, r) -> Texts.splitPart(text(in[0], r), text(in[1], r), longs(in[2])[r]),
            VARCHAR,
            VARCHAR,
            BIGINT));
    functions.put(
        "lpad",
        textual(
            (in, r) -> Texts.pad(text(in[0], r), longs(in[1])[r], text(in[2], r), true),
            VARCHAR,
            BIGINT,
            VARCHAR));
    functions.put(
        "rpad",
        textual(
            (in, r) -> Texts.pad(text(in[0], r), longs(in[1])[r], text(in[2], r), false),
            VARCHAR,
            BIGINT,
            VARCHAR));
    functions.put("length", integral((in, r) -> Texts.length(text(in[0], r)), INTEGER, VARCHAR));
    functions.put(
        "position",
        integral(
            (in, r) -> Texts.position(text(in[0], r), text(in[1], r)), INTEGER, VARCHAR, VARCHAR));
    functions.put(
        "starts_with",
        integral(
            (in, r) -> text(in[0], r).startsWith(text(in[1], r)) ? 1 : 0,
            BOOLEAN,
            VARCHAR,
            VARCHAR));
    functions.put(
        "ends_with",
        integral(
            (in, r) -> text(in[0], r).endsWith(text(in[1], r)) ? 1 : 0, BOOLEAN, VARCHAR, VARCHAR));
    functions.put(
        "like", call -> integral(new Like(), BOOLEAN, VARCHAR, VARCHAR, VARCHAR).compile(call));
  }

  static ScalarFunction textual(TextOfRow function, Kind... arguments) {
    return call -> {
      call.requireSignature(VARCHAR, arguments);
      return call.perSlowRow(
          (in, row, out) -> {
            ((TextVector) out).setText(row, function.apply(in, row));
            Texts.checkGrowth(out, in);
          });
    };
  }

  static ScalarFunction integral(LongOfRow function, Kind result, Kind... arguments) {
    return call -> {
      call.requireSignature(result, arguments);
      return call.perSlowRow((in, row, out) -> longs(out)[row] = function.apply(in, row));
    };
  }

  interface TextOfRow {
    String apply(Vector[] in, int row);
  }

  interface LongOfRow {
    long apply(Vector[] in, int row);
  }

  private static final class Like implements LongOfRow {
    private LikePattern latest = new LikePattern("", "");

    @Override
    public long apply(Vector[] in, int row) {
      if (!latest.isFor(text(in[1], row), text(in[2], row))) {
        latest = new LikePattern(text(in[1], row), text(in[2], row));
      }
      Texts.checkSearch(text(in[0], row), text(in[1], row));
      return latest.matches(text(in[0], row)) ? 1 : 0;
    }
  }
}
