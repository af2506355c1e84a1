package io.rollcall.internal.executor.json;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.executor.memory.Utf8;
import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.JsonValue;
import io.rollcall.internal.protocol.JsonValue.Member;
import io.rollcall.internal.protocol.JsonValue.ValueType;
import io.rollcall.internal.protocol.TextVector;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;

/** Writes a text of JSON, and reserves it as it grows. */
public final class Json {
  private static final int MAX_DIGITS = 1000;
  private static final int BYTES_PER_KEY = 160;

  /** JSONB's: the shorter key first, counted in UTF-8. */
  private static final Comparator<String> KEY_ORDER =
      Comparator.comparingLong(Utf8::length).thenComparing(TextVector::compare);

  private final StringBuilder out = new StringBuilder();
  private final Workspace room;
  private long sorting;

  public Json(Workspace room) {
    this.room = room;
  }

  /** The text itself, if it is JSON. */
  public static String checked(String text) {
    JsonValue.of(text);
    return text;
  }

  /** The one spelling that JSONB gives a value. */
  public static String canonical(String text, Workspace room) {
    return new Json(room).canonical(JsonValue.of(text)).toString();
  }

  /** Adds punctuation, or other text that is JSON already. */
  public Json raw(String text) {
    reserve(text.length());
    out.append(text);
    return this;
  }

  public Json raw(JsonValue value) {
    reserve(value.length());
    value.appendTo(out);
    return this;
  }

  public Json string(String text) {
    reserve(text.length() + 2L);
    out.append('"');
    for (int at = 0; at < text.length(); at++) {
      char letter = text.charAt(at);
      int escape = "\"\\\b\f\n\r\t".indexOf(letter);
      if (escape < 0 && letter >= ' ') {
        out.append(letter);
      } else {
        reserve(6L + text.length() - at);
        out.append('\\')
            .append(
                escape >= 0
                    ? "\"\\bfnrt".substring(escape, escape + 1)
                    : "u" + HexFormat.of().toHexDigits(letter));
      }
    }
    out.append('"');
    return this;
  }

  /** Adds that separator, unless the member is its array's or object's first. */
  public Json next(String separator) {
    char last = out.charAt(out.length() - 1);
    return last == '[' || last == '{' ? this : raw(separator);
  }

  public Json canonical(JsonValue value) {
    room.checkpoint();
    reserve(value.isScalar() ? 2L * value.length() : 0);
    return switch (value.type()) {
      case NULL, BOOLEAN -> raw(value);
      case STRING -> string(value.string());
      case NUMBER -> raw(plain(value));
      case ARRAY -> {
        raw("[");
        value.forEach(member -> next(", ").canonical(member.value()));
        yield raw("]");
      }
      case OBJECT -> canonicalObject(value);
    };
  }

  private Json canonicalObject(JsonValue object) {
    long outer = sorting;
    Map<String, JsonValue> members = new TreeMap<>(KEY_ORDER);
    for (Member member : object) {
      sorting += BYTES_PER_KEY + 4L * requireNonNull(member.key()).length();
      reserve(0);
      room.checkpoint();
      members.put(member.name(), member.value());
    }
    raw("{");
    members.forEach((key, value) -> next(", ").string(key).raw(": ").canonical(value));
    sorting = outer;
    return raw("}");
  }

  /** Without spaces, and without the fields that are null. */
  public Json withoutNulls(JsonValue value) {
    room.checkpoint();
    if (value.isScalar()) {
      reserve(2L * value.length());
      return value.type() == ValueType.STRING ? string(value.string()) : raw(value);
    }
    boolean object = value.type() == ValueType.OBJECT;
    raw(object ? "{" : "[");
    for (Member member : value) {
      if (!object) {
        next(",").withoutNulls(member.value());
      } else if (member.value().type() != ValueType.NULL) {
        next(",").withoutNulls(requireNonNull(member.key())).raw(":").withoutNulls(member.value());
      }
    }
    return raw(object ? "}" : "]");
  }

  /** With a member on each line. */
  public Json pretty(JsonValue value, String indent) {
    room.checkpoint();
    if (value.isScalar()) {
      return raw(value);
    }
    String inner = indent + "    ";
    raw(value.type() == ValueType.OBJECT ? "{" : "[");
    for (Member member : value) {
      next(",").raw("\n").raw(inner);
      JsonValue key = member.key();
      (key == null ? this : raw(key).raw(": ")).pretty(member.value(), inner);
    }
    return raw("\n").raw(indent).raw(value.type() == ValueType.OBJECT ? "}" : "]");
  }

  @Override
  public String toString() {
    return out.toString();
  }

  private void reserve(long more) {
    room.reserveBuilder(out.length() + more + sorting / (3 * Character.BYTES));
  }

  /** Without an exponent, and with the zeros of its fraction. */
  private static String plain(JsonValue number) {
    try {
      BigDecimal value = number.length() > MAX_DIGITS ? null : new BigDecimal(number.toString());
      if (value != null && Math.abs((long) value.scale()) <= MAX_DIGITS) {
        return value.toPlainString();
      }
      throw new NumberFormatException();
    } catch (NumberFormatException e) {
      throw ErrorCode.OUT_OF_RANGE
          .error("A number in JSONB has at most %,d digits.", MAX_DIGITS)
          .causedBy(e);
    }
  }
}
