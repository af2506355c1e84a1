package io.rollcall.internal.executor.json;

import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.JsonValue;
import io.rollcall.internal.protocol.JsonValue.Member;
import io.rollcall.internal.protocol.JsonValue.ValueType;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Changed copies of JSONB. */
public final class JsonEdits {
  private final Json out;
  private final Workspace room;

  public JsonEdits(Workspace room) {
    this.room = room;
    out = new Json(room);
  }

  /** Two objects merge. Anything else is joined as arrays are. */
  public String concat(JsonValue left, JsonValue right) {
    boolean merges = left.type() == ValueType.OBJECT && right.type() == ValueType.OBJECT;
    out.raw(merges ? "{" : "[");
    for (JsonValue side : List.of(left, right)) {
      if (merges || side.type() == ValueType.ARRAY) {
        side.forEach(this::copy);
      } else {
        out.next(",").raw(side);
      }
    }
    out.raw(merges ? "}" : "]");
    return finished();
  }

  /** Without the keys of an object, or the strings of an array, that pass the test. */
  public String without(JsonValue value, Predicate<String> dropped) {
    open(container(value));
    for (Member member : value) {
      JsonValue name = Objects.requireNonNullElse(member.key(), member.value());
      if (name.type() != ValueType.STRING || !dropped.test(name.string())) {
        copy(member);
      }
    }
    close(value);
    return finished();
  }

  public String withoutElement(JsonValue array, long index) {
    if (array.type() != ValueType.ARRAY) {
      throw ErrorCode.INVALID_ARGUMENT.error("Only a JSON array loses an element by its number.");
    }
    return set(
        array,
        List.of(Long.toString(Math.max(-999_999_999, Math.min(999_999_999, index)))),
        null,
        false);
  }

  /** With that value at a path or, if it is null, without what is there. */
  public String set(
      JsonValue document,
      List<? extends @Nullable String> path,
      @Nullable JsonValue value,
      boolean creates) {
    change(container(document), path, value, creates);
    return finished();
  }

  private void change(
      JsonValue at,
      List<? extends @Nullable String> path,
      @Nullable JsonValue value,
      boolean creates) {
    if (path.isEmpty() || at.isScalar()) {
      out.raw(at);
      return;
    }
    String step = path.get(0);
    boolean array = at.type() == ValueType.ARRAY;
    Integer written = step == null ? null : array ? JsonSearch.index(step) : Integer.valueOf(0);
    if (step == null || written == null) {
      throw ErrorCode.INVALID_ARGUMENT.error(
          "The step %.60s of a path names nothing in a JSON %s.", step, array ? "array" : "object");
    }
    int index = written < 0 ? written + at.size() : written;
    JsonValue added =
        (creates && path.size() == 1 && JsonSearch.step(at, step) == null) ? value : null;
    open(at);
    if (added != null && (!array || index < 0)) {
      (array ? out : out.string(step).raw(":")).raw(added);
    }
    int position = 0;
    for (Member member : at) {
      if (array ? position != index : !member.name().equals(step)) {
        copy(member);
      } else if (path.size() > 1) {
        begin(member);
        change(member.value(), path.subList(1, path.size()), value, creates);
      } else if (value != null) {
        begin(member).raw(value);
      }
      position++;
    }
    if (added != null && array && index >= 0) {
      out.next(",").raw(added);
    }
    close(at);
  }

  private static JsonValue container(JsonValue value) {
    if (value.isScalar()) {
      throw ErrorCode.INVALID_ARGUMENT.error(
          "The JSON %.60s is neither an object nor an array.", value);
    }
    return value;
  }

  private void open(JsonValue container) {
    out.raw(container.type() == ValueType.ARRAY ? "[" : "{");
  }

  private void close(JsonValue container) {
    out.raw(container.type() == ValueType.ARRAY ? "]" : "}");
  }

  private Json begin(Member member) {
    JsonValue key = member.key();
    return key == null ? out.next(",") : out.next(",").raw(key).raw(":");
  }

  private void copy(Member member) {
    room.checkpoint();
    begin(member).raw(member.value());
  }

  private String finished() {
    return Json.canonical(out.toString(), room);
  }
}
