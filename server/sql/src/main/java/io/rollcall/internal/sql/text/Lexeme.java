package io.rollcall.internal.sql.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rollcall.internal.protocol.ErrorCode;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A piece of SQL as it was written. Lines and columns count from 1.
 *
 * @param start the number of characters before it
 * @param endColumn that of its last character
 */
public record Lexeme(
    Kind kind, String text, int start, int line, int column, int endLine, int endColumn) {
  private static final Pattern ESCAPE =
      Pattern.compile(
          "''|\\\\(?:(?<octal>[0-7]{1,3})|x(?<hex>\\p{XDigit}{1,2})|(?<units>u\\p{XDigit}{4}(?:\\\\u\\p{XDigit}{4})*+)|U(?<point>\\p{XDigit}{8})|(?<other>.))",
          Pattern.DOTALL);

  public enum Kind {
    SPACE,
    COMMENT,
    /** A keyword, or a name without quotes. */
    WORD,
    /** In double quotes or backticks. */
    QUOTED_NAME,
    /** Text in single quotes, also after E or N, or in dollar quotes. */
    STRING,
    /** What only the grammar reads: {@code x'..'}, {@code U&'..'} and {@code U&".."}. */
    ENCODED,
    NUMBER,
    /** {@code ?} or {@code $1}. */
    PARAMETER,
    /** An operator, a bracket or punctuation. */
    SIGN,
    /** A quotation or a comment that the text ends in. */
    UNCLOSED,
    /** A character that SQL has no use for. */
    STRAY,
    END
  }

  /** Whether it is that word, in any case, or that sign. */
  public boolean is(String wordOrSign) {
    return text.equalsIgnoreCase(wordOrSign);
  }

  public boolean isBlank() {
    return kind == Kind.SPACE || kind == Kind.COMMENT;
  }

  public int end() {
    return start + text.length();
  }

  /** What a {@code STRING} or a {@code QUOTED_NAME} stands for. */
  public String value() {
    if (text.charAt(0) == '$') {
      int tag = text.indexOf('$', 1) + 1;
      return text.substring(tag, text.length() - tag);
    }
    String quote = text.substring(text.length() - 1);
    String inside = text.substring(text.indexOf(quote) + 1, text.length() - 1);
    return Character.toUpperCase(text.charAt(0)) == 'E'
        ? unescaped(inside)
        : inside.replace(quote + quote, quote);
  }

  /** As in PostgreSQL, an octal or a hex escape is a byte of UTF-8. */
  private String unescaped(String inside) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Matcher escape = ESCAPE.matcher(inside);
    int copied = 0;
    try {
      for (; escape.find(); copied = escape.end()) {
        bytes.writeBytes(inside.substring(copied, escape.start()).getBytes(UTF_8));
        bytes.writeBytes(bytesOf(escape));
      }
      bytes.writeBytes(inside.substring(copied).getBytes(UTF_8));
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes.toByteArray())).toString();
    } catch (CharacterCodingException | IllegalArgumentException e) {
      throw ErrorCode.INVALID_ESCAPE
          .error("The escapes of the text at line %d, column %d make no character.", line, column)
          .causedBy(e);
    }
  }

  private static byte[] bytesOf(Matcher escape) {
    if (escape.group("octal") != null) {
      return new byte[] {(byte) Integer.parseInt(escape.group("octal"), 8)};
    }
    if (escape.group("hex") != null) {
      return new byte[] {(byte) Integer.parseInt(escape.group("hex"), 16)};
    }
    StringBuilder text = new StringBuilder();
    if (escape.group("point") != null) {
      text.appendCodePoint(Integer.parseInt(escape.group("point"), 16));
    } else if (escape.group("units") != null) {
      for (String unit : escape.group("units").split("\\\\", -1)) {
        text.append((char) Integer.parseInt(unit.substring(1), 16));
      }
    } else {
      String other = escape.group().substring(1);
      int control = "bfnrt".indexOf(other);
      text.append(control < 0 ? other : String.valueOf("\b\f\n\r\t".charAt(control)));
    }
    if ("uU".contains(String.valueOf(escape.group("other")))
        || !UTF_8.newEncoder().canEncode(text)) {
      throw new IllegalArgumentException(escape.group());
    }
    return text.toString().getBytes(UTF_8);
  }
}
