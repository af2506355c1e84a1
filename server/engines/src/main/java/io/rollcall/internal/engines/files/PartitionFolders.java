package io.rollcall.internal.engines.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.rollcall.internal.protocol.ErrorCode;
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
 * hash, and each file below such a folder has a note in it with the whole value.
 */
final class PartitionFolders {
  private static final String NULL = "__HIVE_DEFAULT_PARTITION__";
  private static final int MAX_NAME = 250;
  private static final int MAX_COLUMN = 200;
  private static final int HASH_DIGITS = 32;
  private static final Pattern SHORTENED = Pattern.compile("~[0-9a-f]{" + HASH_DIGITS + "}$");
  private static final Pattern ESCAPES = Pattern.compile("(?:%[0-9a-fA-F]{2})++");
  private static final HexFormat HEX = HexFormat.ofDelimiter("").withPrefix("%").withUpperCase();

  private PartitionFolders() {}

  static void checkColumn(String column) {
    if (escape(column).length() > MAX_COLUMN) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The name of partition column %s is too long for a folder.", column);
    }
  }

  static String name(String column, @Nullable String value) {
    String key = escape(column) + "=";
    if (value == null) {
      return key + NULL;
    }
    // Other tools take these two for NULL, unless a letter is escaped.
    boolean likeNull = value.equalsIgnoreCase(NULL) || value.equalsIgnoreCase("null");
    String name =
        key
            + (likeNull
                ? HEX.formatHex(value.substring(0, 1).getBytes(UTF_8)) + value.substring(1)
                : escape(value));
    if (name.length() <= MAX_NAME) {
      return name;
    }
    StringBuilder start = new StringBuilder(key);
    for (int at = 0; ; at = value.offsetByCodePoints(at, 1)) {
      String next = escape(Character.toString(value.codePointAt(at)));
      if (start.length() + next.length() >= MAX_NAME - HASH_DIGITS) {
        String hash = Hashing.sha256().hashString(value, UTF_8).toString();
        return start + "~" + hash.substring(0, HASH_DIGITS);
      }
      start.append(next);
    }
  }

  static boolean isPartition(Path folder) {
    return Disk.nameOf(folder).indexOf('=') > 0;
  }

  static boolean isShortened(Path folder) {
    return SHORTENED.matcher(Disk.nameOf(folder)).find();
  }

  /** Where a shortened folder's value is noted for one of the files below it. */
  static Path note(Path folder, Path file) {
    return folder.resolve("_" + Disk.nameOf(file) + ".value");
  }

  static String column(Path folder) {
    String name = Disk.nameOf(folder);
    return unescape(name.substring(0, name.indexOf('=')));
  }

  /** The value of a folder above a file. */
  static @Nullable String value(Path folder, Path file) throws IOException {
    if (isShortened(folder) && Files.isRegularFile(note(folder, file), LinkOption.NOFOLLOW_LINKS)) {
      return Files.readString(note(folder, file));
    }
    String name = Disk.nameOf(folder);
    String value = name.substring(name.indexOf('=') + 1);
    return value.equals(NULL) ? null : unescape(value);
  }

  /** To ASCII, which reads the same in every locale. Windows would drop a dot at the end. */
  private static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    byte[] bytes = text.getBytes(UTF_8);
    for (int i = 0; i < bytes.length; i++) {
      byte b = bytes[i];
      if ((b > 0 && Character.isLetterOrDigit(b))
          || b == '-'
          || b == '_'
          || (b == '.' && i < bytes.length - 1)) {
        escaped.append((char) b);
      } else {
        HEX.formatHex(escaped, bytes, i, i + 1);
      }
    }
    return escaped.toString();
  }

  private static String unescape(String text) {
    return ESCAPES
        .matcher(text)
        .replaceAll(run -> Matcher.quoteReplacement(new String(HEX.parseHex(run.group()), UTF_8)));
  }
}
