package io.rollcall.internal.executor.expression;

import static io.rollcall.internal.protocol.DataType.BIGINT;
import static io.rollcall.internal.protocol.DataType.DATE;
import static io.rollcall.internal.protocol.DataType.VARCHAR;
import static io.rollcall.internal.protocol.DataType.arrayOf;

import io.rollcall.internal.executor.memory.Latest;
import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.protocol.ArrayText;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.Vector;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The elements of arrays, which are held as text: their types, and when two are equal. */
final class Elements {
  /** A string in a set. */
  private static final long BYTES_PER_ELEMENT = 100;

  /** What an argument of a function on arrays is. All its arrays and elements are of one type. */
  enum Role {
    ARRAY,
    ELEMENT,
    NUMBER,
    TEXT
  }

  private Elements() {}

  /** A quoted literal or a text may stand for an array, if another argument tells its type. */
  static Signature of(Role... roles) {
    return given -> {
      if (given.size() != roles.length) {
        return null;
      }
      List<@Nullable DataType> elements = new ArrayList<>();
      for (int a = 0; a < roles.length; a++) {
        DataType type = given.get(a);
        boolean array = type != null && type.isArray();
        if (roles[a] == Role.ELEMENT
            ? array
            : (roles[a] == Role.ARRAY && type != null && !array && !type.isText())) {
          return null;
        } else if (type != null && (array || roles[a] == Role.ELEMENT)) {
          elements.add(array ? type.elementType() : type);
        }
      }
      DataType element = common(elements);
      return element == null
          ? null
          : Stream.of(roles)
              .map(
                  role ->
                      switch (role) {
                        case ARRAY -> arrayOf(element);
                        case ELEMENT -> element;
                        case NUMBER -> BIGINT;
                        case TEXT -> VARCHAR;
                      })
              .toList();
    };
  }

  /** For an operator that other types have too. */
  static Signature givenAnArray(Role... roles) {
    return given -> {
      for (int a = 0; a < Math.min(roles.length, given.size()); a++) {
        DataType type = given.get(a);
        if (roles[a] == Role.ARRAY && type != null && type.isText()) {
          return null;
        }
      }
      return given.stream().anyMatch(type -> type != null && type.isArray())
          ? of(roles).accept(given)
          : null;
    };
  }

  /** Null if they have none. Text does not mix with other types. */
  static @Nullable DataType common(List<@Nullable DataType> types) {
    DataType common = null;
    for (DataType type : types) {
      if (type == null || common == null || type.equals(common)) {
        common = type == null ? common : type;
      } else if (type.kind().isNumeric() && common.kind().isNumeric()) {
        common = common.widen(type);
      } else if (hasDay(type) && hasDay(common)) {
        common = (type.isMoment() || common.equals(DATE)) ? type : common;
      } else {
        return null;
      }
    }
    return common == null ? VARCHAR : common;
  }

  private static boolean hasDay(DataType type) {
    return type.kind() == Kind.DATE || type.kind() == Kind.TIMESTAMP;
  }

  /** The value of an element, as {@link Vector#set} takes it. */
  static @Nullable Object value(@Nullable String element, DataType type) {
    return (element == null || type.kind() == Kind.VARCHAR)
        ? element
        : vector(element, type).get(0);
  }

  static int compare(String left, String right, DataType type) {
    return vector(left, type).compare(0, vector(right, type), 0);
  }

  /** NULL is the same as NULL. */
  static boolean same(@Nullable String left, @Nullable String right, DataType type) {
    return Objects.equals(left, right)
        || (left != null && right != null && hasSpellings(type) && compare(left, right, type) == 0);
  }

  /** Whether equal values may differ in their text, as 0 and -0 do, or 1 day and 24 hours. */
  static boolean hasSpellings(DataType type) {
    return type.kind().isFloating() || type.kind() == Kind.DECIMAL || type.isStructured();
  }

  private static Vector vector(String element, DataType type) {
    Vector value = Vector.of(type, 1);
    if (type.kind() == Kind.VARCHAR) {
      value.set(0, element);
    } else {
      ValueText.parse(element, value, 0);
    }
    return value;
  }

  /** The elements of an array, to look values up in. */
  static final class Lookup {
    private final DataType type;
    private final Set<String> elements = new LinkedHashSet<>();
    private boolean holdsNull;

    Lookup(String array, DataType type) {
      this.type = type;
      for (ArrayText.Cursor cursor = new ArrayText.Cursor(array); cursor.hasNext(); ) {
        String element = cursor.next();
        holdsNull |= element == null;
        if (element != null) {
          elements.add(element);
        }
      }
    }

    /** Keeps the last one, since most calls have a constant array. */
    static Function<String, Lookup> keptIn(Workspace room, DataType type) {
      Latest<Lookup> latest =
          new Latest<>(
              room, (array, none) -> bytesOf(array), (array, none) -> new Lookup(array, type));
      return array -> latest.of(array, "");
    }

    private static long bytesOf(String array) {
      long elements = 1 + array.chars().filter(letter -> letter == ',').count();
      return BYTES_PER_ELEMENT * elements + 4L * array.length();
    }

    boolean has(@Nullable String element) {
      return element != null
          && (elements.contains(element)
              || (hasSpellings(type)
                  && elements.stream().anyMatch(each -> same(each, element, type))));
    }

    boolean holdsNull() {
      return holdsNull;
    }

    Set<String> elements() {
      return elements;
    }
  }
}
