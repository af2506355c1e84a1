package io.rollcall.node.internal.jvm;

import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.node.internal.secret.Secrets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;
import org.jspecify.annotations.Nullable;

/** Turns an attribute's value into cells with dotted names, and hides their secrets. */
final class Flattener {
  static final int MAX_CELLS = 10_000;

  private static final int MAX_TEXT = 16_384;
  private static final int MAX_KEY = 1024;
  private static final int LONGEST_SECRET = 1024;
  private static final int CELL_BYTES = 120;
  private static final String VM_OPTION = "com.sun.management.VMOption";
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
  record Cells(List<Cell> list, boolean complete, long bytes) {}

  private final Disclosure disclosure;
  private final boolean withText;
  private final MemoryBudget.Reservation memory;
  private final List<Cell> cells = new ArrayList<>();
  private long characters;
  private boolean complete = true;

  /** For one value. Without text, the cells have only names and numbers. */
  Flattener(Disclosure disclosure, boolean withText, MemoryBudget.Reservation memory) {
    this.disclosure = disclosure;
    this.withText = withText;
    this.memory = memory;
  }

  static boolean isSingle(@Nullable String declaredType) {
    return declaredType != null && SINGLE.matcher(declaredType).matches();
  }

  /** May run the host's code, such as an iterator. Gives at least one cell. */
  Cells flatten(String attribute, @Nullable Object value, boolean single) {
    if (single) {
      addCell(attribute, value);
    } else {
      add(attribute, value, 0);
    }
    if (cells.isEmpty()) {
      addCell(attribute, null);
    }
    return new Cells(cells, complete, bytes());
  }

  private void add(String name, @Nullable Object value, int depth) {
    if (depth > MAX_DEPTH || cells.size() >= MAX_CELLS || characters > MAX_CHARACTERS) {
      complete = false;
    } else if (value instanceof CompositeData composite) {
      addComposite(name, composite, List.of(), depth);
    } else if (value instanceof TabularData table) {
      addTable(name, table, depth);
    } else if (value instanceof Map<?, ?> map) {
      addEach(map.entrySet(), entry -> addEntry(name, entry.getKey(), entry.getValue(), depth));
    } else if (value != null && BoundedText.isList(value) && anyHasParts(value)) {
      int[] position = {0};
      addEach(BoundedText.items(value), item -> add(name + "." + position[0]++, item, depth + 1));
    } else {
      addCell(name, value);
    }
  }

  private void addEntry(String name, @Nullable Object key, @Nullable Object value, int depth) {
    String part = BoundedText.of(key, MAX_KEY);
    add(
        name + "." + part,
        value instanceof String text ? disclosure.entry(part, text) : value,
        depth + 1);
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
          if (map) {
            addEntry(name, row.get("key"), row.get("value"), depth);
          } else {
            String keys =
                index.stream()
                    .map(key -> "." + BoundedText.of(row.get(key), MAX_KEY))
                    .collect(Collectors.joining());
            addComposite(name + keys, row, index, depth);
          }
        });
  }

  private void addComposite(String name, CompositeData composite, List<String> skipped, int depth) {
    for (String key : composite.getCompositeType().keySet()) {
      if (!skipped.contains(key)) {
        add(
            name + "." + key,
            key.equals("value") ? settingIn(composite) : composite.get(key),
            depth + 1);
      }
    }
  }

  /** The value of such as {name = db.password, value = hunter2}. */
  private @Nullable Object settingIn(CompositeData composite) {
    Object value = composite.get("value");
    for (String key : List.of("name", "key")) {
      if (composite.containsKey(key) && composite.get(key) instanceof String name) {
        if (value instanceof String text
            && composite.getCompositeType().getTypeName().equals(VM_OPTION)) {
          return disclosure.vmOption(name, text);
        }
        if (Secrets.isSecret(name)) {
          return Secrets.MASK;
        }
        value = value instanceof String text ? disclosure.entry(name, text) : value;
      }
    }
    return value;
  }

  private <T> void addEach(Iterable<T> parts, Consumer<T> action) {
    for (Iterator<T> each = parts.iterator(); complete && each.hasNext(); ) {
      action.accept(each.next());
    }
  }

  private void addCell(String name, @Nullable Object value) {
    boolean secret =
        value instanceof Number
            ? Secrets.isSecretNumber(name)
            : !(value instanceof Boolean) && !"".equals(value) && Secrets.isSecret(name);
    Double number = null;
    if (value instanceof Boolean truth) {
      number = truth ? 1.0 : 0.0;
    } else if (value instanceof Number amount && !secret) {
      number = amount.doubleValue();
    }
    String text = value == null || !withText ? null : secret ? Secrets.MASK : text(value);
    characters += name.length() + (text == null ? 0 : text.length());
    memory.resize(bytes());
    cells.add(new Cell(Secrets.maskWithin(name), text, number));
  }

  private long bytes() {
    return 2 * characters + (long) cells.size() * CELL_BYTES;
  }

  private String text(Object value) {
    String text = BoundedText.of(value, MAX_TEXT + LONGEST_SECRET);
    boolean cut = text.length() > MAX_TEXT + LONGEST_SECRET;
    String masked = disclosure.within(text);
    // The cut may have taken the end by which a secret is known.
    int shown = Math.min(MAX_TEXT, masked.length() - (cut ? LONGEST_SECRET : 0));
    return shown < masked.length() ? masked.substring(0, Math.max(0, shown)) + "..." : masked;
  }

  private static boolean anyHasParts(Object list) {
    Iterator<?> items = BoundedText.items(list).iterator();
    for (int i = 0; i <= MAX_CELLS && items.hasNext(); i++) {
      Object item = items.next();
      if (item instanceof CompositeData
          || item instanceof TabularData
          || item instanceof Map<?, ?>) {
        return true;
      }
    }
    return false;
  }
}
