package io.rollcall.node.internal.inspect.values;

import io.rollcall.node.internal.reach.Fields;
import io.rollcall.node.internal.reach.Reach;
import io.rollcall.node.internal.secret.Secrets;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Shows any object as bounded text, from its fields: a plain value as itself, an inspected object
 * or a container as JSON, and anything else as its class's name. For one thread at a time.
 */
public final class Renderer {
  /** JSON stops at the first value that begins beyond this, and closes its brackets. */
  private static final int MAX_JSON_LENGTH = 2000;

  private static final int MAX_NESTED_TEXT = 200;
  private static final int MAX_ELEMENTS = 20;
  private static final int MAX_DEPTH = 3;
  private static final int MAX_NUMBER_BITS = 512;
  private static final String MORE = "...";

  private final Reach reach;
  private final Packages packages;
  private final Map<Class<?>, List<Shown>> shown = new HashMap<>();

  /** A field that an inspected class declares. */
  public record Shown(Fields.Slot slot, boolean secret) {}

  public Renderer(Reach reach, Packages packages) {
    this.reach = reach;
    this.packages = packages;
  }

  /** Not those that the class inherits from a library, such as a data source's password. */
  public List<Shown> fieldsOf(Class<?> type) {
    return shown.computeIfAbsent(
        type,
        key ->
            !packages.own(type)
                ? List.of()
                : reach.fields().of(type).stream()
                    .filter(slot -> packages.own(slot.field().getDeclaringClass()))
                    .filter(slot -> !slot.field().isSynthetic() && !slot.name().contains("$"))
                    .map(slot -> new Shown(slot, isSecret(slot.name(), slot.field().getType())))
                    .toList());
  }

  /** A flag is never one, and {@code tokenCount} is a measurement. */
  public static boolean isSecret(String name, Class<?> type) {
    Class<?> plain = PlainValues.classOf(type);
    if (plain != null && Number.class.isAssignableFrom(plain)) {
      return Secrets.isSecretNumber(name);
    }
    return plain != Boolean.class && Secrets.isSecret(name);
  }

  /** For a cell of text, in which a plain value has no quotes. */
  public String text(Object value, int maxLength) {
    Object plain = PlainValues.of(value);
    if (plain != null) {
      return plainText(plain, maxLength);
    }
    String json = json(value);
    return json.startsWith("\"") ? json.substring(1, json.length() - 1) : json;
  }

  public String json(@Nullable Object value) {
    StringBuilder out = new StringBuilder();
    append(out, value, 0);
    return out.toString();
  }

  /** As a JSON array, with the mask at the secret positions. */
  public String json(Object[] values, boolean[] secret) {
    StringBuilder out = new StringBuilder("[");
    for (int i = 0; i < values.length; i++) {
      append(out.append(i == 0 ? "" : ","), masked(values[i], secret[i]), 0);
    }
    return out.append(']').toString();
  }

  public static @Nullable Object masked(@Nullable Object value, boolean secret) {
    return secret && value != null ? Secrets.MASK : value;
  }

  /** Whether a map's key, such as "password", marks its value as a secret. */
  public static boolean namesASecret(@Nullable Object key, @Nullable Object value) {
    return key instanceof String name
        && value instanceof String
        && name.length() <= MAX_NESTED_TEXT
        && Secrets.isSecret(name);
  }

  private void append(StringBuilder out, @Nullable Object boxed, int depth) {
    Object value = PlainValues.unboxed(boxed);
    if (value == null) {
      out.append("null");
      return;
    }
    Object plain = PlainValues.of(value);
    if (plain != null) {
      String text = plainText(plain, MAX_NESTED_TEXT);
      boolean bare =
          plain instanceof Boolean
              || (plain instanceof Number && Character.isDigit(text.charAt(text.length() - 1)));
      out.append(bare ? text : quoted(text));
      return;
    }
    // Bytes and characters are as often keys and passwords as anything.
    boolean opens = depth < MAX_DEPTH && !(value instanceof byte[] || value instanceof char[]);
    Elements elements = opens ? Elements.of(value, reach) : null;
    if (elements != null) {
      appendElements(out, elements, depth + 1);
    } else if (opens && packages.own(value.getClass())) {
      appendFields(out, value, depth + 1);
    } else {
      out.append(quoted(value.getClass().getTypeName()));
    }
  }

  private void appendElements(StringBuilder out, Elements elements, int depth) {
    out.append(elements.hasKeys() ? '{' : '[');
    for (int count = 0; elements.next(); count++) {
      out.append(count == 0 ? "" : ",");
      if (count == MAX_ELEMENTS || out.length() > MAX_JSON_LENGTH) {
        out.append(quoted(MORE)).append(elements.hasKeys() ? ":null" : "");
        break;
      }
      Object key = Objects.requireNonNullElse(elements.key(), "null");
      if (elements.hasKeys()) {
        Object plain = PlainValues.of(key);
        String name = plain == null ? key.getClass().getName() : plainText(plain, MAX_NESTED_TEXT);
        out.append(quoted(name)).append(':');
      }
      append(out, masked(elements.value(), namesASecret(key, elements.value())), depth);
    }
    out.append(elements.hasKeys() ? '}' : ']');
  }

  private void appendFields(StringBuilder out, Object object, int depth) {
    String separator = "";
    out.append('{');
    for (Shown field : fieldsOf(object.getClass())) {
      out.append(separator);
      separator = ",";
      if (out.length() > MAX_JSON_LENGTH) {
        out.append(quoted(MORE)).append(":null");
        break;
      }
      out.append(quoted(field.slot().name())).append(':');
      append(out, masked(reach.fields().read(object, field.slot()), field.secret()), depth);
    }
    out.append('}');
  }

  private static String plainText(Object plain, int maxLength) {
    if (plain instanceof BigDecimal number
        && number.unscaledValue().bitLength() > MAX_NUMBER_BITS) {
      return MORE;
    }
    if (!(plain instanceof String whole)) {
      return plain.toString();
    }
    // Masked before it is cut to its length, since half a secret has no shape.
    String text = whole.substring(0, Math.min(whole.length(), maxLength + 1000));
    text = mayHoldASecret(text) ? Secrets.maskValue(text) : text;
    return whole.length() <= maxLength
        ? text
        : text.substring(0, Math.min(text.length(), maxLength)) + MORE;
  }

  /** Most texts are names, for which the patterns would cost more than all else. */
  private static boolean mayHoldASecret(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '=' || c == ':' || c == '@' || c == ' ' || c == '.') {
        return true;
      }
    }
    return false;
  }

  private static String quoted(String text) {
    StringBuilder out = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ') {
        out.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
      } else {
        out.append(c == '"' || c == '\\' ? "\\" : "").append(c);
      }
    }
    return out.append('"').toString();
  }
}
