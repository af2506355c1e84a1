package io.rollcall.internal.sql.translate;

import static io.rollcall.internal.executor.expression.Declaration.function;
import static io.rollcall.internal.executor.expression.Expressions.bigint;
import static io.rollcall.internal.protocol.DataType.BIGINT;
import static io.rollcall.internal.protocol.DataType.INTEGER;
import static io.rollcall.internal.protocol.DataType.VARBINARY;
import static io.rollcall.internal.protocol.DataType.VARCHAR;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import io.rollcall.internal.executor.expression.Declaration;
import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.expression.Row;
import io.rollcall.internal.executor.expression.Signature;
import io.rollcall.internal.executor.expression.Texts;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.RollcallException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions on bytes. */
final class BinaryFunctions {
  private static final int BASE64_LINE = 76;

  private static final List<Declaration> BASIC =
      List.of(
          function("octet_length").takes(VARBINARY).gives(INTEGER).by(in -> in.binary(0).length),
          function("bit_length")
              .takes(VARBINARY)
              .gives(INTEGER)
              .by(in -> Byte.SIZE * in.binary(0).length),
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

  static final List<Declaration> DECLARED =
      Stream.of(BASIC, encodings(), digests()).flatMap(List::stream).toList();

  private BinaryFunctions() {}

  /** Works on the first argument as on a text with a character for each byte. */
  private static Declaration.Body asText(BiFunction<String, Row, String> function) {
    return in ->
        function
            .apply(new String(in.binary(0), StandardCharsets.ISO_8859_1), in)
            .getBytes(StandardCharsets.ISO_8859_1);
  }

  private static List<Declaration> encodings() {
    return List.of(
        function("encode")
            .takes(VARBINARY, VARCHAR)
            .gives(VARCHAR)
            .described("The bytes in hex, base64 or escape", "encode(x'01ff', 'hex')")
            .by(BinaryFunctions::encode),
        function("decode")
            .takes(VARCHAR, VARCHAR)
            .gives(VARBINARY)
            .described(
                "The bytes that a text in hex, base64 or escape spells", "decode('01ff', 'hex')")
            .by(BinaryFunctions::decode),
        function("convert_to")
            .takes(VARCHAR, VARCHAR)
            .gives(VARBINARY)
            .described("The bytes of the text in UTF8 or LATIN1", "convert_to('é', 'UTF8')")
            .by(BinaryFunctions::convertTo),
        function("convert_from")
            .takes(VARBINARY, VARCHAR)
            .gives(VARCHAR)
            .described(
                "The text that the bytes are in UTF8 or LATIN1", "convert_from(x'41', 'UTF8')")
            .by(BinaryFunctions::convertFrom),
        function("get_byte")
            .takes(VARBINARY, BIGINT)
            .gives(INTEGER)
            .described("One of the bytes, counted from 0", "get_byte(x'01ff', 1)")
            .by(BinaryFunctions::byteAt));
  }

  /** Of bytes, or of a text in UTF-8. A quoted literal is text only to those that give text. */
  private static List<Declaration> digests() {
    List<Declaration> digests = new ArrayList<>();
    for (String algorithm : List.of("MD5", "SHA-1", "SHA-224", "SHA-256", "SHA-384", "SHA-512")) {
      String name = algorithm.replace("-", "").toLowerCase(Locale.ROOT);
      boolean inHex = name.equals("md5") || name.equals("sha1");
      Signature bytesOrText =
          given -> {
            DataType type = given.size() == 1 ? given.get(0) : null;
            boolean bytes = type == null ? !inHex : type.equals(VARBINARY);
            return given.size() == 1 ? List.of(bytes ? VARBINARY : VARCHAR) : null;
          };
      digests.add(
          function(name)
              .takes(bytesOrText)
              .gives(inHex ? VARCHAR : VARBINARY)
              .described(
                  "The " + algorithm + " digest, " + (inHex ? "in hex" : "as bytes"),
                  name + "('a')")
              .by(
                  in ->
                      inHex
                          ? HexFormat.of().formatHex(digest(algorithm, in))
                          : digest(algorithm, in)));
    }
    return digests;
  }

  private static byte[] digest(String algorithm, Row in) {
    try {
      return MessageDigest.getInstance(algorithm)
          .digest(in.type(0).isText() ? in.text(0).getBytes(UTF_8) : in.binary(0));
    } catch (NoSuchAlgorithmException e) {
      throw ErrorCode.UNSUPPORTED.error("The server's Java lacks %s.", algorithm).causedBy(e);
    }
  }

  private static String encode(Row in) {
    byte[] bytes = in.binary(0);
    in.workspace().reserveBuilder(2L * bytes.length);
    return switch (Names.fold(in.text(1))) {
      case "hex" -> HexFormat.of().formatHex(bytes);
      case "base64" -> {
        String lines = Base64.getMimeEncoder(BASE64_LINE, new byte[] {'\n'}).encodeToString(bytes);
        yield (bytes.length > 0 && bytes.length % (BASE64_LINE / 4 * 3) == 0)
            ? lines + "\n"
            : lines;
      }
      case "escape" -> {
        StringBuilder text = new StringBuilder();
        for (byte each : bytes) {
          text.append(
              each == '\\'
                  ? "\\\\"
                  : each > 0 ? Character.toString(each) : "\\%03o".formatted(each));
        }
        yield text.toString();
      }
      default -> throw unknownEncoding(in.text(1));
    };
  }

  private static @Nullable Object decode(Row in) {
    String bare = in.text(0).replaceAll("[ \\t\\r\\n]", "");
    try {
      return switch (Names.fold(in.text(1))) {
        case "hex" -> HexFormat.of().parseHex(bare);
        case "base64" -> Base64.getDecoder().decode(bare);
        case "escape" ->
            ExpressionCompiler.STANDARD.constant(
                Operands.cast(Expressions.text(in.text(0)), VARBINARY));
        default -> throw unknownEncoding(in.text(1));
      };
    } catch (IllegalArgumentException e) {
      throw ErrorCode.INVALID_ARGUMENT
          .error("'%.60s' is not valid %s.", in.text(0), in.text(1))
          .causedBy(e);
    }
  }

  private static RollcallException unknownEncoding(String name) {
    return ErrorCode.INVALID_ARGUMENT.error(
        "The encodings are hex, base64 and escape, not '%.20s'.", name);
  }

  private static byte[] convertTo(Row in) {
    Charset charset = charset(in.text(1));
    if (!charset.newEncoder().canEncode(in.text(0))) {
      throw ErrorCode.DATA.error("'%.60s' cannot be written in %s.", in.text(0), charset);
    }
    return in.text(0).getBytes(charset);
  }

  private static String convertFrom(Row in) {
    try {
      return charset(in.text(1)).newDecoder().decode(ByteBuffer.wrap(in.binary(0))).toString();
    } catch (CharacterCodingException e) {
      throw ErrorCode.DATA.error("The bytes are no text in %s.", in.text(1)).causedBy(e);
    }
  }

  private static Charset charset(String name) {
    return switch (Names.fold(name).replaceAll("[-_]", "")) {
      case "utf8" -> UTF_8;
      case "latin1", "iso88591" -> StandardCharsets.ISO_8859_1;
      default ->
          throw ErrorCode.UNSUPPORTED.error(
              "Rollcall converts UTF8 and LATIN1, not '%.20s'.", name);
    };
  }

  private static Object byteAt(Row in) {
    if (in.integer(1) < 0 || in.integer(1) >= in.binary(0).length) {
      throw ErrorCode.ARRAY_SUBSCRIPT.error(
          "There is no byte %d among %d.", in.integer(1), in.binary(0).length);
    }
    return Byte.toUnsignedInt(in.binary(0)[(int) in.integer(1)]);
  }
}
