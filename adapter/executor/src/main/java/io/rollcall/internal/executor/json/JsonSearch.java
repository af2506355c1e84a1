package io.rollcall.internal.executor.json;

import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.protocol.ArrayText;
import io.rollcall.internal.protocol.JsonValue;
import io.rollcall.internal.protocol.JsonValue.Member;
import io.rollcall.internal.protocol.JsonValue.ValueType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds things in JSON. */
public final class JsonSearch {
  private JsonSearch() {}

  /** An object's field, or an array's element if the step is a number. */
  public static @Nullable JsonValue step(JsonValue value, @Nullable String step) {
    if (step == null) {
      return null;
    }
    if (value.type() != ValueType.ARRAY) {
      return value.field(step);
    }
    Integer index = index(step);
    return index == null ? null : value.element(index);
  }

  /** The path is an array of text. */
  public static @Nullable JsonValue at(JsonValue document, String path) {
    JsonValue value = document;
    for (ArrayText.Cursor steps = new ArrayText.Cursor(path); value != null && steps.hasNext(); ) {
      value = step(value, steps.next());
    }
    return value;
  }

  /** Whether it is a key of the object, a string of the array, or the string itself. */
  public static boolean has(JsonValue value, String key) {
    for (Member member : value) {
      if (Objects.requireNonNullElse(member.key(), member.value()).says(key)) {
        return true;
      }
    }
    return value.says(key);
  }

  /** For JSONB. At the top, an array also contains each of its scalars. */
  public static boolean contains(JsonValue whole, JsonValue part, Workspace room) {
    return (whole.type() == ValueType.ARRAY && part.isScalar())
        ? inSomeElement(whole, part, room)
        : covers(whole, part, room);
  }

  private static boolean covers(JsonValue whole, JsonValue part, Workspace room) {
    room.checkpoint();
    if (whole.type() != part.type() || part.isScalar()) {
      return JsonValue.compare(whole, part) == 0;
    }
    for (Member member : part) {
      JsonValue own = member.key() == null ? null : whole.field(member.name());
      boolean covered =
          member.key() == null
              ? inSomeElement(whole, member.value(), room)
              : own != null && covers(own, member.value(), room);
      if (!covered) {
        return false;
      }
    }
    return true;
  }

  private static boolean inSomeElement(JsonValue array, JsonValue part, Workspace room) {
    for (Member member : array) {
      if (covers(member.value(), part, room)) {
        return true;
      }
    }
    return false;
  }

  static @Nullable Integer index(String step) {
    return step.matches("\\s*[+-]?\\d{1,9}") ? Integer.valueOf(step.strip()) : null;
  }
}
