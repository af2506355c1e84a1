package io.rollcall.tck.differential;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The files in {@code resources/differential}. An entry is a line, with the indented lines after
 * it, and a line that starts with {@code --} is a comment. {@code -Donly=REGEX} chooses files.
 */
final class Corpus {
  private Corpus() {}

  /** Statements as people and tools write them. */
  static List<String> statements() {
    return entries("statements", System.getProperty("only", ".*"));
  }

  static List<String> entries(String folder, String names) {
    try (Stream<Path> files = Files.list(root().resolve(folder))) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.replaceFirst("\\.\\w+$", "").matches(names))
          .sorted()
          .flatMap(
              name ->
                  Stream.of(
                      resource(folder + "/" + name)
                          .replaceAll("(?m)^--.*$", "")
                          .split("\n+(?=\\S)")))
          .map(String::strip)
          .filter(entry -> !entry.isEmpty())
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String resource(String name) {
    try {
      return Files.readString(root().resolve(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path root() {
    try {
      return Path.of(Corpus.class.getResource("/differential").toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
