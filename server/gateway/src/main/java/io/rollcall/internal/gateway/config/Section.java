package io.rollcall.internal.gateway.config;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.TableFilter;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** One TOML table, whose values are checked as they are taken. */
public final class Section {
  private static final Pattern VARIABLE =
      Pattern.compile("\\$(\\$?)\\{(?:([A-Za-z_][A-Za-z0-9_]*)})?");

  private final Path file;
  private final Map<String, String> environment;
  private final String name;
  private final int line;
  private final TomlTable table;

  Section(Path file, Map<String, String> environment, String name, int line, TomlTable table) {
    this.file = file;
    this.environment = environment;
    this.name = name;
    this.line = line;
    this.table = table;
  }

  /** In the file's order. */
  public List<String> keys() {
    return table.keySet().stream().sorted(Comparator.comparingInt(this::lineOf)).toList();
  }

  /** Refuses every other key. */
  public void allow(String... known) throws IOException {
    for (String key : keys()) {
      if (!List.of(known).contains(key)) {
        throw mistake(
            key,
            "%s has no key '%s'; its keys are %s"
                .formatted(
                    name.isEmpty() ? "the top level" : "[" + name + "]",
                    key,
                    String.join(", ", known)));
      }
    }
  }

  /** Empty if it is left out. */
  public Section section(String key) throws IOException {
    String full = name.isEmpty() ? key : name + "." + key;
    Object value = requireNonNullElse(get(key), Toml.parse(""));
    if (value instanceof TomlTable inner) {
      return new Section(file, environment, full, lineOf(key), inner);
    }
    throw mistake(
        key,
        name.isEmpty() || value instanceof TomlArray
            ? key + " must be a section, written [" + full + "]"
            : key + " belongs in a section such as [" + name + ".NAME]");
  }

  /** Those written as [[key]]. */
  public List<Section> sections(String key) throws IOException {
    List<Section> sections = new ArrayList<>();
    Object value = get(key);
    if (value instanceof TomlArray array
        && array.toList().stream().allMatch(TomlTable.class::isInstance)) {
      for (int i = 0; i < array.size(); i++) {
        sections.add(
            new Section(file, environment, "[" + key + "]", lineOf(key, i), array.getTable(i)));
      }
    } else if (value != null) {
      throw mistake(key, "each of " + key + " must be a section, written [[" + key + "]]");
    }
    return sections;
  }

  /** A path, relative to the configuration's folder. */
  public Path file(String key) throws IOException {
    try {
      return Configuration.folderOf(file).resolve(requiredText(key));
    } catch (InvalidPathException e) {
      throw mistake(key, key + " must be a file's path");
    }
  }

  /** The key rules. Left out, it admits all. */
  TableFilter rules(boolean catalogs) throws IOException {
    if (get("rules") == null) {
      return TableFilter.ALL;
    }
    List<String> rules = texts("rules");
    Path folder = Configuration.folderOf(file);
    for (int i = 0; i < rules.size(); i++) {
      try {
        ConfigFile.rules(List.of(rules.get(i)), folder, catalogs);
      } catch (RollcallException e) {
        throw mistake("rules", i, e.getMessage());
      }
    }
    return ConfigFile.rules(rules, folder, catalogs);
  }

  public @Nullable String text(String key) throws IOException {
    Object value = get(key);
    if (value == null) {
      return null;
    }
    if (value instanceof String text) {
      return expand(text, lineOf(key));
    }
    throw mistake(key, key + " must be text in quotes");
  }

  public String requiredText(String key) throws IOException {
    String text = text(key);
    if (text == null) {
      throw ConfigFile.mistake(file, line, "[" + name + "] needs the key " + key);
    }
    return text;
  }

  public List<String> texts(String key) throws IOException {
    if (!(get(key) instanceof TomlArray array)) {
      throw mistake(key, key + " must be a list, such as [\"public.*\"]");
    }
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < array.size(); i++) {
      if (!(array.get(i) instanceof String text)) {
        throw mistake(key, i, "each item of " + key + " must be text in quotes");
      }
      texts.add(expand(text, lineOf(key, i)));
    }
    return texts;
  }

  /** A number or a flag may be given as text, so that it can come from the environment. */
  public String scalar(String key) throws IOException {
    Object value = get(key);
    if (value instanceof TomlTable || value instanceof TomlArray) {
      throw mistake(key, key + " must be a single value");
    }
    return value instanceof String text ? expand(text, lineOf(key)) : String.valueOf(value);
  }

  /** False if it is left out. */
  public boolean flag(String key) throws IOException {
    return switch (get(key) == null ? "false" : scalar(key)) {
      case "true" -> true;
      case "false" -> false;
      default -> throw mistake(key, key + " must be true or false");
    };
  }

  public int number(String key, int least, int most, int otherwise) throws IOException {
    if (get(key) == null) {
      return otherwise;
    }
    String digits = scalar(key);
    int number = digits.matches("[0-9]{1,9}") ? Integer.parseInt(digits) : -1;
    if (number < least || number > most) {
      throw mistake(key, key + " must be a whole number from " + least + " to " + most);
    }
    return number;
  }

  public IOException mistake(String key, String cause) {
    return ConfigFile.mistake(file, lineOf(key), cause);
  }

  public IOException mistake(String key, int item, String cause) {
    return ConfigFile.mistake(file, lineOf(key, item), cause);
  }

  /** After parsing, so that no character of a variable's value means anything to TOML. */
  private String expand(String text, int at) throws IOException {
    Matcher variable = VARIABLE.matcher(text);
    StringBuilder expanded = new StringBuilder();
    while (variable.find()) {
      String value;
      if (!variable.group(1).isEmpty()) {
        value = variable.group().substring(1);
      } else if (variable.group(2) == null) {
        throw ConfigFile.mistake(
            file, at, "${ must be followed by a variable's name and }; write $${ for a plain ${");
      } else {
        value = environment.get(variable.group(2));
      }
      if (value == null) {
        throw ConfigFile.mistake(
            file, at, "the environment variable " + variable.group(2) + " is not set");
      }
      variable.appendReplacement(expanded, Matcher.quoteReplacement(value));
    }
    return variable.appendTail(expanded).toString();
  }

  private @Nullable Object get(String key) {
    return table.get(List.of(key));
  }

  private int lineOf(String key) {
    TomlPosition position = table.inputPositionOf(List.of(key));
    return position == null ? line : position.line();
  }

  private int lineOf(String key, int item) {
    return requireNonNull(table.getArray(List.of(key))).inputPositionOf(item).line();
  }
}
