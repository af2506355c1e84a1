package io.rollcall.internal.engines.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.rollcall.internal.protocol.ErrorCode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Hive's {@code column=value} folders. A value that is too long for a name is cut short and given a
 * hash, and the empty text shares NULL's folder, since Spark refuses {@code column=}. Each file
 * with such a value has a note in the folder with the whole value.
 */
final class PartitionFolders {
  private static final String NULL = "__HIVE_DEFAULT_PARTITION__";
  private static final int MAX_NAME = 250;
  private static final int MAX_COLUMN = 200;
  private static final int HASH_DIGITS = 32;
  private static final Pattern SHORTENED = Pattern.compile("~[0-9a-f]{" + HASH_DIGITS + "}$");
  private static final Pattern ESCAPES = Pattern.compile("(?:%[0-9a-fA-F]{2})++");
  private static final HexFormat HEX = HexFormat.ofDelimiter("").withPrefix("%").withUpperCase();

  /** In any other locale, Java would name a folder in other bytes than UTF-8's, or refuse to. */
  private static final boolean UNICODE_NAMES =
      "UTF-8".equals(System.getProperty("sun.jnu.encoding")) || File.separatorChar == '\\';

  private PartitionFolders() {}

  static void checkColumn(String column) {
    if (bytes(escape(column)) > MAX_COLUMN) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The name of partition column %s is too long for a folder.", column);
    }
  }

  static String name(String column, @Nullable String value) {
    String key = escape(column) + "=";
    if (value == null || value.isEmpty()) {
      return key + NULL;
    }
    // Other tools take these two for NULL, unless a letter is escaped.
    boolean likeNull = value.equalsIgnoreCase(NULL) || value.equalsIgnoreCase("null");
    String name =
        key
            + (likeNull
                ? HEX.formatHex(value.substring(0, 1).getBytes(UTF_8)) + value.substring(1)
                : escape(value));
    if (bytes(name) <= MAX_NAME) {
      return name;
    }
    StringBuilder start = new StringBuilder(key);
    for (int at = 0; ; at = value.offsetByCodePoints(at, 1)) {
      String next = escape(Character.toString(value.codePointAt(at)));
      if (bytes(start + next) >= MAX_NAME - HASH_DIGITS) {
        String hash = Hashing.sha256().hashString(value, UTF_8).toString();
        return start + "~" + hash.substring(0, HASH_DIGITS);
      }
      start.append(next);
    }
  }

  static boolean isPartition(Path folder) {
    return Disk.nameOf(folder).indexOf('=') > 0;
  }

  private static int bytes(String name) {
    return name.getBytes(UTF_8).length;
  }

  static boolean mayHaveNote(Path folder) {
    String name = Disk.nameOf(folder);
    return name.endsWith("=" + NULL) || SHORTENED.matcher(name).find();
  }

  /** Where a folder's value is noted for one of the files below it. */
  static Path note(Path folder, Path file) {
    return folder.resolve("_" + Disk.nameOf(file) + ".value");
  }

  static String column(Path folder) {
    String name = Disk.nameOf(folder);
    return unescape(name.substring(0, name.indexOf('=')));
  }

  /** The value of a folder above a file. */
  static @Nullable String value(Path folder, Path file) throws IOException {
    if (mayHaveNote(folder) && Files.isRegularFile(note(folder, file), LinkOption.NOFOLLOW_LINKS)) {
      return Files.readString(note(folder, file));
    }
    String name = Disk.nameOf(folder);
    String value = name.substring(name.indexOf('=') + 1);
    return value.equals(NULL) ? null : unescape(value);
  }

  /**
   * Spark takes each escape for one character and DuckDB for one byte, so they agree only if all
   * beyond ASCII stays as it is. Windows would drop a dot at the end.
   */
  private static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      int letter = text.codePointAt(at);
      String one = Character.toString(letter);
      boolean plain =
          letter < 128
              ? Character.isLetterOrDigit(letter)
                  || letter == '-'
                  || letter == '_'
                  || (letter == '.' && at < text.length() - 1)
              : UNICODE_NAMES;
      escaped.append(plain ? one : HEX.formatHex(one.getBytes(UTF_8)));
    }
    return escaped.toString();
  }

  private static String unescape(String text) {
    return ESCAPES
        .matcher(text)
        .replaceAll(run -> Matcher.quoteReplacement(new String(HEX.parseHex(run.group()), UTF_8)));
  }
}
