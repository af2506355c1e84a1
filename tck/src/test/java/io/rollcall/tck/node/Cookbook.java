package io.rollcall.tck.node;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** The statements of docs/cookbook.md, by their questions. */
final class Cookbook {
  static final Map<String, String> STATEMENTS = new LinkedHashMap<>();

  static {
    try {
      Pattern.compile("(?s)\n### ([^\n]+).*?```sql\n(.*?)```")
          .matcher(
              Files.readString(
                  Path.of(System.getProperty("rollcall.checkout"), "docs/cookbook.md")))
          .results()
          .forEach(recipe -> STATEMENTS.put(recipe.group(1), recipe.group(2)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Cookbook() {}

  static String statement(String question) {
    return requireNonNull(STATEMENTS.get(question), question);
  }
}
