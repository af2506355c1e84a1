package io.rollcall.internal.sql.translate;

import static io.rollcall.internal.executor.expression.Declaration.function;
import static io.rollcall.internal.executor.expression.Expressions.bigint;
import static io.rollcall.internal.protocol.DataType.BIGINT;
import static io.rollcall.internal.protocol.DataType.INTEGER;
import static io.rollcall.internal.protocol.DataType.VARBINARY;

import com.google.protobuf.ByteString;
import io.rollcall.internal.executor.expression.Declaration;
import io.rollcall.internal.executor.expression.Row;
import io.rollcall.internal.executor.expression.Texts;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.BiFunction;

/** The functions on bytes. */
final class BinaryFunctions {
  static final List<Declaration> DECLARED =
      List.of(
          function("length", "char_length", "character_length")
              .takes(VARBINARY)
              .gives(INTEGER)
              .by(in -> in.binary(0).length),
          function("||")
              .takes(VARBINARY, VARBINARY)
              .by(
                  in ->
                      ByteString.copyFrom(in.binary(0))
                          .concat(ByteString.copyFrom(in.binary(1)))
                          .toByteArray()),
          function("substring", "substr")
              .takes(VARBINARY, BIGINT)
              .optionally(bigint(Long.MAX_VALUE))
              .by(
                  asText(
                      (bytes, in) ->
                          Texts.substring(in.workspace(), bytes, in.integer(1), in.integer(2)))),
          function("left")
              .takes(VARBINARY, BIGINT)
              .by(asText((bytes, in) -> Texts.left(in.workspace(), bytes, in.integer(1)))),
          function("right")
              .takes(VARBINARY, BIGINT)
              .by(asText((bytes, in) -> Texts.right(in.workspace(), bytes, in.integer(1)))));

  private BinaryFunctions() {}

  /** Works on the first argument as on a text with a character for each byte. */
  private static Declaration.Body asText(BiFunction<String, Row, String> function) {
    return in ->
        function
            .apply(new String(in.binary(0), StandardCharsets.ISO_8859_1), in)
            .getBytes(StandardCharsets.ISO_8859_1);
  }
}
