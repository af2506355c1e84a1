package io.rollcall.internal.protocol;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value where it stands in its text. No tree is built, so reading a document on a host takes
 * no memory, and a part of it keeps its spelling, as PostgreSQL's {@code json} promises.
 */
public final class JsonValue implements Iterable<JsonValue.Member> {
  private static final int MAX_DEPTH = 256;
  private static final String ESCAPES = "\"\\/bfnrt";
  private static final String ESCAPED = "\"\\/\b\f\n\r\t";

  private final String document;
  private final int start;
  private final int end;

  /** In the order of JSONB. */
  public enum ValueType {
    NULL,
    STRING,
    NUMBER,
    BOOLEAN,
    ARRAY,
    OBJECT
  }

  /** An array's members have no key. */
  public record Member(@Nullable JsonValue key, JsonValue value) {
    public String name() {
      return requireNonNull(key).string();
    }
  }

  private JsonValue(String document, int start) {
    this.document = document;
    this.start = start;
    end = endOf(document, start, 0);
  }

  /** Refuses a text that is not one whole JSON value. */
  public static JsonValue of(String text) {
    JsonValue value = new JsonValue(text, skipSpace(text, 0));
    require(skipSpace(text, value.end) == text.length(), text, value.end);
    return value;
  }

  public ValueType type() {
    return switch (document.charAt(start)) {
      case '{' -> ValueType.OBJECT;
      case '[' -> ValueType.ARRAY;
      case '"' -> ValueType.STRING;
      case 't', 'f' -> ValueType.BOOLEAN;
      case 'n' -> ValueType.NULL;
      default -> ValueType.NUMBER;
    };
  }

  public boolean isScalar() {
    return type().compareTo(ValueType.ARRAY) < 0;
  }

  /** The length of its text. */
  public int length() {
    return end - start;
  }

  /** As it is written. */
  @Override
  public String toString() {
    return document.substring(start, end);
  }

  public void appendTo(StringBuilder out) {
    out.append(document, start, end);
  }

  /** What a string says, without its quotes and escapes. */
  public String string() {
    StringBuilder text = new StringBuilder(length());
    int at = start + 1;
    while (at < end - 1) {
      char letter = document.charAt(at++);
      if (letter != '\\') {
        text.append(letter);
      } else if (document.charAt(at++) == 'u') {
        text.append((char) HexFormat.fromHexDigits(document, at, at + 4));
        at += 4;
      } else {
        text.append(ESCAPED.charAt(ESCAPES.indexOf(document.charAt(at - 1))));
      }
    }
    if (text.length() < length() - 2 && text.codePoints().anyMatch(JsonValue::isNoCharacter)) {
      throw ErrorCode.INVALID_TEXT.error(
          "The JSON string %.60s escapes a zero or half a character, which no text holds.", this);
    }
    return text.toString();
  }

  private static boolean isNoCharacter(int codePoint) {
    return codePoint == 0 || Character.getType(codePoint) == Character.SURROGATE;
  }

  /** Whether it is a string that says just that. */
  public boolean says(String text) {
    // An escape spells one character with at most six.
    int spelled = length() - 2;
    return type() == ValueType.STRING
        && spelled >= text.length()
        && spelled <= 6L * text.length()
        && string().equals(text);
  }

  /** How many members it has. */
  public int size() {
    int size = 0;
    for (Iterator<Member> members = iterator(); members.hasNext(); members.next()) {
      size++;
    }
    return size;
  }

  /** An object's last value under that key. */
  public @Nullable JsonValue field(String key) {
    JsonValue found = null;
    for (Member member : this) {
      if (member.key == null) {
        break;
      }
      found = member.key.says(key) ? member.value : found;
    }
    return found;
  }

  /** An array's element, counted from 0 or, if negative, from the end. */
  public @Nullable JsonValue element(long index) {
    long left = index < 0 ? size() + index : index;
    for (Member member : this) {
      if (member.key != null || left < 0) {
        break;
      } else if (left-- == 0) {
        return member.value;
      }
    }
    return null;
  }

  /** The members of an object or an array. A scalar has none. */
  @Override
  public Iterator<Member> iterator() {
    return new Iterator<>() {
      private int at = isScalar() ? end : skipSpace(document, start + 1);

      @Override
      public boolean hasNext() {
        return at < end - 1;
      }

      @Override
      public Member next() {
        JsonValue key = type() == ValueType.OBJECT ? take() : null;
        return new Member(key, take());
      }

      private JsonValue take() {
        JsonValue value = new JsonValue(document, at);
        at = skipSpace(document, skipSpace(document, value.end) + 1);
        return value;
      }
    };
  }

  /** The order of two texts of JSONB, in which 1.0 equals 1. */
  public static int compare(String left, String right) {
    JsonValue a = of(left);
    JsonValue b = of(right);
    // PostgreSQL puts an empty array below a scalar, though only at the top.
    int empty =
        Boolean.compare(
            b.length() == 2 && b.type() == ValueType.ARRAY,
            a.length() == 2 && a.type() == ValueType.ARRAY);
    return empty != 0 ? empty : compare(a, b);
  }

  /** The order of two parts of JSONB. */
  public static int compare(JsonValue left, JsonValue right) {
    if (left.type() != right.type()) {
      return left.type().compareTo(right.type());
    }
    return switch (left.type()) {
      case NULL, BOOLEAN -> left.toString().compareTo(right.toString());
      case STRING -> TextVector.compare(left.string(), right.string());
      case NUMBER -> new BigDecimal(left.toString()).compareTo(new BigDecimal(right.toString()));
      case ARRAY, OBJECT -> compareMembers(left, right);
    };
  }

  private static int compareMembers(JsonValue left, JsonValue right) {
    int order = Integer.compare(left.size(), right.size());
    Iterator<Member> others = right.iterator();
    for (Iterator<Member> members = left.iterator(); order == 0 && members.hasNext(); ) {
      Member own = members.next();
      Member other = others.next();
      order = own.key == null || other.key == null ? 0 : compare(own.key, other.key);
      order = order == 0 ? compare(own.value, other.value) : order;
    }
    return order;
  }

  /**
   * Equal for texts of JSONB that compare as equal, which differ only in their fractions' zeros.
   */
  public static long hash(String jsonb) {
    long hash = 0;
    int zeros = 0;
    boolean inFraction = false;
    for (int at = 0; at < jsonb.length(); at++) {
      char letter = jsonb.charAt(at);
      inFraction = letter == '.' || (inFraction && isDigit(letter));
      if (inFraction && (letter == '.' || letter == '0')) {
        zeros++;
      } else {
        hash = 31 * hash + letter + (inFraction ? 10L * zeros : 0);
        zeros = 0;
      }
    }
    return hash;
  }

  private static int endOf(String text, int start, int depth) {
    char first = charAt(text, start);
    if (first == '{' || first == '[') {
      return endOfMembers(text, start, depth);
    } else if (first == '"') {
      return endOfString(text, start);
    }
    String word = first == 't' ? "true" : first == 'f' ? "false" : "null";
    return text.startsWith(word, start) ? start + word.length() : endOfNumber(text, start);
  }

  private static int endOfMembers(String text, int start, int depth) {
    if (depth == MAX_DEPTH) {
      throw ErrorCode.TOO_COMPLEX.error(
          "JSON is nested more than the limit of %d deep.", MAX_DEPTH);
    }
    boolean object = text.charAt(start) == '{';
    char closing = object ? '}' : ']';
    int at = skipSpace(text, start + 1);
    for (boolean more = charAt(text, at) != closing; more; ) {
      if (object) {
        at = skipSpace(text, endOfString(text, at));
        require(charAt(text, at) == ':', text, at);
        at = skipSpace(text, at + 1);
      }
      at = skipSpace(text, endOf(text, at, depth + 1));
      more = charAt(text, at) == ',';
      at = more ? skipSpace(text, at + 1) : at;
    }
    require(charAt(text, at) == closing, text, at);
    return at + 1;
  }

  private static int endOfString(String text, int start) {
    require(charAt(text, start) == '"', text, start);
    int at = start + 1;
    for (char letter = charAt(text, at); letter != '"'; letter = charAt(text, ++at)) {
      require(letter >= ' ', text, at);
      if (letter == '\\' && charAt(text, ++at) == 'u') {
        for (int digit = 0; digit < 4; digit++) {
          require(HexFormat.isHexDigit(charAt(text, ++at)), text, at);
        }
      } else if (letter == '\\') {
        require(ESCAPES.indexOf(charAt(text, at)) >= 0, text, at);
      }
    }
    return at + 1;
  }

  private static int endOfNumber(String text, int start) {
    int at = charAt(text, start) == '-' ? start + 1 : start;
    at = charAt(text, at) == '0' ? at + 1 : endOfDigits(text, at);
    if (charAt(text, at) == '.') {
      at = endOfDigits(text, at + 1);
    }
    if (charAt(text, at) == 'e' || charAt(text, at) == 'E') {
      at = endOfDigits(text, "+-".indexOf(charAt(text, at + 1)) < 0 ? at + 1 : at + 2);
    }
    return at;
  }

  private static int endOfDigits(String text, int start) {
    int at = start;
    while (isDigit(charAt(text, at))) {
      at++;
    }
    require(at > start, text, at);
    return at;
  }

  private static boolean isDigit(char letter) {
    return letter >= '0' && letter <= '9';
  }

  private static int skipSpace(String text, int start) {
    int at = start;
    while (charAt(text, at) <= ' ' && " \t\r\n".indexOf(charAt(text, at)) >= 0) {
      at++;
    }
    return at;
  }

  /** Beyond the end, a character that JSON allows nowhere. */
  private static char charAt(String text, int at) {
    return at < text.length() ? text.charAt(at) : 0;
  }

  private static void require(boolean wellFormed, String text, int at) {
    if (!wellFormed) {
      String start = text.substring(0, Math.min(60, text.length())).replaceAll("\\p{Cntrl}", " ");
      throw ErrorCode.INVALID_TEXT.error(
          "'%s' is not valid JSON, at character %,d.", start, Math.min(at, text.length()) + 1);
    }
  }
}
