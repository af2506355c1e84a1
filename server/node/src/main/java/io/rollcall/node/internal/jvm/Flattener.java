package io.rollcall.node.internal.jvm;

import io.rollcall.node.internal.secret.Secrets;
import java.lang.reflect.Array;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;
import org.jspecify.annotations.Nullable;

/** Turns an attribute's value into cells with dotted names, and hides their secrets. */
final class Flattener {
  static final int MAX_CELLS = 10_000;

  private static final int MAX_TEXT = 16_384;
  private static final int MAX_CHARACTERS = 1 << 20;
  private static final int MAX_DEPTH = 8;
  private static final Set<String> MAP_ENTRY = Set.of("key", "value");

  /** Declared types whose values are always one cell. */
  private static final Pattern SINGLE =
      Pattern.compile(
          "\\[+[ZBCSIJFD]|(\\[+L)?([a-z]+|java\\.lang\\.(?!Object|Iterable)\\w+|java\\.(math|time|net|io)\\.(?!Serializable)\\w+"
              + "|java\\.util\\.(Date|concurrent\\.TimeUnit)|javax\\.management\\.ObjectName);?");

  record Cell(String name, @Nullable String text, @Nullable Double number) {}

  /** If not complete, the value had more parts than fit. */
  record Cells(List<Cell> list, boolean complete) {}

  private final List<Cell> cells = new ArrayList<>();
  private long characters;
  private boolean complete = true;

  private Flattener() {}

  static boolean isSingle(@Nullable String declaredType) {
    return declaredType != null && SINGLE.matcher(declaredType).matches();
  }

  /** May run the host's code, such as a {@code toString}. Gives at least one cell. */
  static Cells flatten(String attribute, @Nullable Object value, boolean single) {
    Flattener flattener = new Flattener();
    if (single) {
      flattener.addCell(attribute, value);
    } else {
      flattener.add(attribute, value, 0);
    }
    if (flattener.cells.isEmpty()) {
      flattener.addCell(attribute, null);
    }
    return new Cells(flattener.cells, flattener.complete);
  }

  private void add(String name, @Nullable Object value, int depth) {
    if (depth > MAX_DEPTH || cells.size() >= MAX_CELLS || characters > MAX_CHARACTERS) {
      complete = false;
    } else if (value instanceof CompositeData composite) {
      addComposite(name, composite, List.of(), depth);
    } else if (value instanceof TabularData table) {
      addTable(name, table, depth);
    } else if (value instanceof Map<?, ?> map) {
      addEach(
          map.entrySet(), entry -> add(name + "." + entry.getKey(), entry.getValue(), depth + 1));
    } else if (value != null && isList(value) && items(value).anyMatch(Flattener::hasParts)) {
      List<?> items = items(value).toList();
      for (int i = 0; i < items.size() && complete; i++) {
        add(name + "." + i, items.get(i), depth + 1);
      }
    } else {
      addCell(name, value);
    }
  }

  private void addTable(String name, TabularData table, int depth) {
    List<String> index = table.getTabularType().getIndexNames();
    boolean map =
        table.getTabularType().getRowType().keySet().equals(MAP_ENTRY)
            && index.equals(List.of("key"));
    addEach(
        table.values(),
        each -> {
          CompositeData row = (CompositeData) each;
          String rowName =
              name + index.stream().map(key -> "." + row.get(key)).collect(Collectors.joining());
          if (map) {
            add(rowName, row.get("value"), depth + 1);
          } else {
            addComposite(rowName, row, index, depth);
          }
        });
  }

  private void addComposite(String name, CompositeData composite, List<String> skipped, int depth) {
    // As in {name = db.password, value = hunter2}.
    boolean secretSetting =
        Stream.of("name", "key")
            .anyMatch(
                key ->
                    composite.containsKey(key)
                        && composite.get(key) instanceof String text
                        && Secrets.isSecret(text));
    for (String key : composite.getCompositeType().keySet()) {
      if (!skipped.contains(key)) {
        add(
            name + "." + key,
            secretSetting && key.equals("value") ? Secrets.MASK : composite.get(key),
            depth + 1);
      }
    }
  }

  private <T> void addEach(Collection<T> parts, Consumer<T> action) {
    for (Iterator<T> each = parts.iterator(); complete && each.hasNext(); ) {
      action.accept(each.next());
    }
  }

  private void addCell(String name, @Nullable Object value) {
    String text;
    Double number = null;
    if (value == null) {
      text = null;
    } else if (value instanceof Boolean truth) {
      text = truth.toString();
      number = truth ? 1.0 : 0.0;
    } else if (value instanceof Number amount) {
      boolean secret = Secrets.isSecretNumber(name);
      text = secret ? Secrets.MASK : amount.toString();
      number = secret ? null : (Double) amount.doubleValue();
    } else {
      text = Secrets.isSecret(name) ? Secrets.mask(name, value.toString()) : shortened(text(value));
    }
    characters += name.length() + (text == null ? 0 : text.length());
    cells.add(new Cell(Secrets.maskWithin(name), text, number));
  }

  @SuppressWarnings("JavaUtilDate") // JMX has no other type for a time
  private static String text(Object value) {
    if (value instanceof Date date) {
      return Instant.ofEpochMilli(date.getTime()).toString();
    }
    if (value instanceof byte[] || value instanceof char[]) {
      // These hold keys and passwords more often than anything worth reading.
      return value.getClass().getComponentType() + "[" + Array.getLength(value) + "]";
    }
    if (isList(value)) {
      return Secrets.maskArguments(items(value).map(String::valueOf).toList());
    }
    return Secrets.maskWithin(String.valueOf(value.toString()));
  }

  private static String shortened(String text) {
    return text.length() > MAX_TEXT ? text.substring(0, MAX_TEXT) + "..." : text;
  }

  private static boolean isList(Object value) {
    return value instanceof Collection<?> || value.getClass().isArray();
  }

  private static boolean hasParts(@Nullable Object value) {
    return value instanceof CompositeData
        || value instanceof TabularData
        || value instanceof Map<?, ?>;
  }

  /** Enough of them to pass any limit, so that a longer list is seen to be cut. */
  private static Stream<?> items(Object list) {
    Stream<?> all =
        list instanceof Collection<?> collection
            ? collection.stream()
            : IntStream.range(0, Array.getLength(list)).mapToObj(i -> Array.get(list, i));
    return all.limit(MAX_TEXT + 2);
  }
}
