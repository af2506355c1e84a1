package io.rollcall.internal.protocol;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An array as PostgreSQL prints it, such as <code>{1,NULL,"a b"}</code>, which is also how a vector
 * holds it. An element is the text that PostgreSQL prints for it in UTC, with {@code t} and {@code
 * f} for booleans.
 */
public final class ArrayText {
  private static final String NULL = "NULL";
  private static final String SPACES = " \t\n\r\013\f";

  private ArrayText() {}

  public static String of(List<? extends @Nullable String> elements) {
    StringBuilder text = new StringBuilder("{");
    elements.forEach(element -> append(text, element));
    return text.append('}').toString();
  }

  /** Adds an element to an array that has its opening brace and still lacks its closing one. */
  public static void append(StringBuilder array, @Nullable String element) {
    if (array.length() > 1) {
      array.append(',');
    }
    if (element == null || !needsQuotes(element)) {
      array.append(element == null ? NULL : element);
      return;
    }
    array.append('"');
    for (int i = 0; i < element.length(); i++) {
      char c = element.charAt(i);
      array.append(c == '"' || c == '\\' ? "\\" : "").append(c);
    }
    array.append('"');
  }

  private static boolean needsQuotes(String element) {
    for (int i = 0; i < element.length(); i++) {
      if (isSpace(element.charAt(i)) || "{},\"\\".indexOf(element.charAt(i)) >= 0) {
        return true;
      }
    }
    return element.isEmpty() || element.equalsIgnoreCase(NULL);
  }

  private static boolean isSpace(char c) {
    return c <= ' ' && SPACES.indexOf(c) >= 0;
  }

  /** The elements of an array in any spelling that PostgreSQL reads. */
  public static List<@Nullable String> elements(String array) {
    List<@Nullable String> elements = new ArrayList<>();
    Cursor cursor = new Cursor(array);
    while (cursor.hasNext()) {
      elements.add(cursor.next());
    }
    return elements;
  }

  /** Element by element, with NULL above all values, and then by length. */
  static int compare(String left, String right, DataType element) {
    Cursor lefts = new Cursor(left);
    Cursor rights = new Cursor(right);
    while (lefts.hasNext() && rights.hasNext()) {
      String a = lefts.next();
      String b = rights.next();
      int order =
          a == null || b == null
              ? Boolean.compare(a == null, b == null)
              : compareElements(a, b, element);
      if (order != 0) {
        return order;
      }
    }
    return Boolean.compare(lefts.hasNext(), rights.hasNext());
  }

  private static int compareElements(String left, String right, DataType type) {
    if (type.kind().isFloating()) {
      return Double.compare(Double.parseDouble(left) + 0.0, Double.parseDouble(right) + 0.0);
    } else if (type.kind().isNumeric()) {
      return new BigDecimal(left).compareTo(new BigDecimal(right));
    } else if (type.equals(DataType.INTERVAL)) {
      return Interval.ofPrinted(left).compareTo(Interval.ofPrinted(right));
    }
    return type.equals(DataType.JSONB)
        ? JsonValue.compare(left, right)
        : TextVector.compare(left, right);
  }

  /** Only the two zeros, intervals and JSONB can be equal and differ in their text. */
  static long hash(String array, DataType element) {
    if (!element.kind().isFloating() && !element.isStructured()) {
      return array.hashCode();
    }
    long hash = 0;
    for (Cursor cursor = new Cursor(array); cursor.hasNext(); ) {
      String each = cursor.next();
      hash = hash * 31 + (each == null ? 0 : hashElement(each, element));
    }
    return hash;
  }

  private static long hashElement(String element, DataType type) {
    return switch (type.form()) {
      case INTERVAL -> Interval.ofPrinted(element).span();
      case JSONB -> JsonValue.hash(element);
      case JSON -> element.hashCode();
      default -> Double.hashCode(Double.parseDouble(element) + 0.0);
    };
  }

  /** Reads the elements one at a time, so that a long array is never held twice. */
  public static final class Cursor implements Iterator<@Nullable String> {
    private final String text;
    private int at;
    private boolean more;

    public Cursor(String array) {
      text = array;
      skipSpaces();
      if (peek() == '[') {
        throw ErrorCode.UNSUPPORTED.error("Rollcall has no arrays with bounds of their own.");
      }
      require(take() == '{');
      skipSpaces();
      more = peek() != '}';
      if (!more) {
        endElement();
      }
    }

    @Override
    public boolean hasNext() {
      return more;
    }

    @Override
    public @Nullable String next() {
      skipSpaces();
      if (peek() == '{') {
        throw ErrorCode.UNSUPPORTED.error("Rollcall has no arrays of more than one dimension.");
      }
      String element = peek() == '"' ? quoted() : bare();
      endElement();
      return element;
    }

    private String quoted() {
      StringBuilder element = new StringBuilder();
      take();
      for (char c = take(); c != '"'; c = take()) {
        element.append(c == '\\' ? take() : c);
      }
      return element.toString();
    }

    private @Nullable String bare() {
      StringBuilder element = new StringBuilder();
      boolean escaped = false;
      int withoutTrailingSpaces = 0;
      while (peek() != ',' && peek() != '}') {
        char c = take();
        require(c != '"' && c != '{');
        escaped |= c == '\\';
        element.append(c == '\\' ? take() : c);
        withoutTrailingSpaces = isSpace(c) ? withoutTrailingSpaces : element.length();
      }
      require(withoutTrailingSpaces > 0);
      String word = element.substring(0, withoutTrailingSpaces);
      return !escaped && word.equalsIgnoreCase(NULL) ? null : word;
    }

    private void endElement() {
      skipSpaces();
      char end = take();
      skipSpaces();
      more = end == ',';
      require(more || (end == '}' && at == text.length()));
    }

    private void skipSpaces() {
      while (at < text.length() && isSpace(text.charAt(at))) {
        at++;
      }
    }

    private char peek() {
      require(at < text.length());
      return text.charAt(at);
    }

    private char take() {
      char c = peek();
      at++;
      return c;
    }

    private void require(boolean wellFormed) {
      if (!wellFormed) {
        throw ErrorCode.INVALID_CAST.error(
            "'%.60s' is not a valid array; write one such as '{1,2,3}'.", text);
      }
    }
  }
}
