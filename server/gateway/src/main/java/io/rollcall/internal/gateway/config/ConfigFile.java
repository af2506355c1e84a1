package io.rollcall.internal.gateway.config;

import io.rollcall.internal.engines.text.UserText;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.TableFilter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.tomlj.Toml;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;

/** Turns a file into TOML tables, as whichever editor saved it. */
final class ConfigFile {
  private static final int MAX_BYTES = 16 << 20;
  private static final Pattern CURLY_QUOTE = Pattern.compile("[\u2018\u2019\u201C\u201D\u201E]");

  private ConfigFile() {}

  static Section parse(Path file, Map<String, String> environment) throws IOException {
    String text = String.join("\n", UserText.lines(new ByteArrayInputStream(bytesOf(file)), file));
    TomlParseResult toml = Toml.parse(text);
    Optional<TomlParseError> first =
        toml.errors().stream().min(Comparator.comparingInt(error -> error.position().line()));
    if (first.isPresent()) {
      TomlPosition at = first.get().position();
      String line = text.lines().skip(at.line() - 1L).findFirst().orElse("");
      throw mistake(file, at.line(), explain(first.get(), line));
    }
    return new Section(file, environment, "", 1, toml);
  }

  static IOException mistake(Path file, int line, String cause) {
    return new IOException(
        file + ", line " + line + ": " + cause + (cause.endsWith(".") ? "" : "."));
  }

  /** The parser quotes what it stumbles on, which may be a password without its quotes. */
  private static String explain(TomlParseError error, String line) {
    String message = String.valueOf(error.getMessage());
    String place = "this is not valid TOML at column " + error.position().column();
    if (message.contains("previously defined")) {
      return message;
    }
    if (CURLY_QUOTE.matcher(line).find()) {
      return place + "; text needs straight quotes, not curly ones";
    }
    if (line.contains("\u00A0")) {
      return place + "; the line holds a no-break space";
    }
    if (message.toLowerCase(Locale.ROOT).matches("(?s).*(escape|unicode).*")) {
      return place + "; double a backslash, or put the text in 'single quotes'";
    }
    if (line.matches("\\s*[\\w.-]+\\s*=\\s*[^\\s\"'\\[{].*")) {
      return place + "; text needs quotes, a number is plain digits, and a flag is true or false";
    }
    int expected = message.lastIndexOf(", expected ");
    return expected < 0 ? place : place + message.substring(expected);
  }

  private static byte[] bytesOf(Path file) throws IOException {
    String cause;
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length <= MAX_BYTES) {
        return bytes;
      }
      cause = "is larger than 16 MB";
    } catch (NoSuchFileException e) {
      cause = "does not exist";
    } catch (AccessDeniedException e) {
      cause = "may not be read by this user";
    } catch (IOException e) {
      cause = "cannot be read: " + e.getMessage();
    }
    throw new IOException("The configuration file " + file + " " + cause + ".");
  }

  /** Filter rules, among which {@code @path} inserts those of a file, relative to the folder. */
  static TableFilter rules(List<String> rules, Path folder, boolean catalogs) {
    List<String> all = new ArrayList<>();
    for (String rule : rules.stream().flatMap(String::lines).map(String::strip).toList()) {
      all.addAll(rule.startsWith("@") ? rulesIn(rule, folder, catalogs) : List.of(rule));
    }
    return TableFilter.parse(all, catalogs);
  }

  private static List<String> rulesIn(String rule, Path folder, boolean catalogs) {
    Path file;
    List<String> lines;
    try {
      file = folder.resolve(rule.substring(1).strip());
      try (InputStream bytes = Files.newInputStream(file)) {
        lines = UserText.lines(bytes, file);
      }
    } catch (IOException | InvalidPathException e) {
      throw ErrorCode.INVALID_ARGUMENT
          .error(
              "The filter rule '%s' names a file that %s",
              rule,
              e instanceof NoSuchFileException
                  ? "does not exist."
                  : "cannot be read: " + e.getMessage())
          .causedBy(e);
    }
    for (int line = 0; line < lines.size(); line++) {
      try {
        TableFilter.parse(List.of(lines.get(line)), catalogs);
      } catch (RollcallException e) {
        throw e.code().error("%s, line %d: %s", file, line + 1, e.getMessage()).causedBy(e);
      }
    }
    return lines;
  }
}
