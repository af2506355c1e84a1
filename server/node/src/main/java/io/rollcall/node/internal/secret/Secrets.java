package io.rollcall.node.internal.secret;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Hides secrets before a fragment sees them, so that no filter can probe one either. It goes by
 * names and well-known shapes, and where the end of a secret is unclear it hides too much.
 */
public final class Secrets {
  public static final String MASK = "****";

  private static final Pattern WORD_BREAK =
      Pattern.compile("[^A-Za-z]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])");

  /** Over a name in lower case, with a blank around each of its words. */
  private static final Pattern SECRET_NAME =
      Pattern.compile(
          "passw(or)?d|passphrase|secret|token|credential|authorization|jaas config|webhook|connection string"
              + "|(api|access|account|private|master|license|signing|encryption)key|(store|key|db|pg|ssh)(pass|pwd) "
              + "| (pass|pwd|pw|pin|auth|cookie|dsn|salt|sig|signature|keys?(?! (store|manager))) ");

  private static final Pattern SECRET_NUMBER =
      Pattern.compile("(passw(or)?d|secret|token| (pass|pwd|pin|key)) $");

  /** {@code name=}, {@code "name": }, or a flag and the blank after it. */
  private static final Pattern NAME =
      Pattern.compile("(?<![\\w.-])(?:([\\w.-]++)[\"']?[ \\t]*+[=:][ \\t]*+|(-[\\w.-]++) ++(?!-))");

  private static final Pattern URL_PASSWORD =
      Pattern.compile("(://[^\\s:/@]*+:)(?:(?!://)\\S){1,512}@");
  private static final Pattern URL_TOKEN = Pattern.compile("(://)[^\\s:/@]{20,}+@");
  private static final Pattern ORACLE_PASSWORD =
      Pattern.compile("(jdbc:oracle:\\w++:[^\\s/@]++/)\\S{1,512}@");

  /** Without a scheme, as in app:pw@tcp(db). */
  private static final Pattern LOGIN =
      Pattern.compile("((?<![\\w:/.-])[\\w.-]++:)[^\\s:/@]{1,512}+@");

  private static final Pattern BEARER = Pattern.compile("(?i)\\b(bearer )\\S{8,}+");

  private Secrets() {}

  public static boolean isSecret(String name) {
    // The shell's working directory is no password.
    return !name.equals("PWD") && SECRET_NAME.matcher(words(name)).find();
  }

  /** Narrower, because TokenCount and KeyCacheSize are measurements. */
  public static boolean isSecretNumber(String name) {
    return SECRET_NUMBER.matcher(words(name)).find();
  }

  /** Any text, such as a URL or a command line. */
  public static String maskWithin(String text) {
    return maskWithin(text, false);
  }

  /** One whole value, in which a blank ends nothing. */
  public static String maskValue(String value) {
    return maskWithin(value, true);
  }

  private static String maskWithin(String text, boolean oneArgument) {
    // Most names of threads end here, of which there may be a million.
    if (text.indexOf(' ') < 0 && text.indexOf(':') < 0 && text.indexOf('=') < 0) {
      return text;
    }
    if (text.contains("PRIVATE KEY-----")) {
      return MASK;
    }
    String masked = text;
    if (text.indexOf('@') >= 0) {
      for (Pattern login : List.of(URL_PASSWORD, URL_TOKEN, ORACLE_PASSWORD, LOGIN)) {
        masked = login.matcher(masked).replaceAll("$1" + MASK + "@");
      }
    }
    return maskPairs(BEARER.matcher(masked).replaceAll("$1" + MASK), oneArgument);
  }

  private static String maskPairs(String text, boolean oneArgument) {
    StringBuilder out = new StringBuilder();
    Matcher name = NAME.matcher(text).useTransparentBounds(true);
    int done = 0;
    while (name.find()) {
      if (name.end() < text.length()
          && !isPlace(text, name)
          && isSecret(name.group(name.group(1) == null ? 2 : 1))) {
        out.append(text, done, name.end()).append(MASK);
        done = endOfValue(text, name.start(), name.end(), oneArgument);
        name.region(done, text.length());
      }
    }
    return out.append(text, done, text.length()).toString();
  }

  /** A host, as in https://auth:8443, or a file on a class path. */
  private static boolean isPlace(String text, Matcher name) {
    return text.startsWith(":", name.end() - 1)
        && name.start() > 0
        && "/@".indexOf(text.charAt(name.start() - 1)) >= 0;
  }

  private static int endOfValue(String text, int nameStart, int start, boolean oneArgument) {
    char first = text.charAt(start);
    if (first == '"' || first == '\'') {
      int at = start + 1;
      while (at < text.length() && text.charAt(at) != first) {
        at += text.charAt(at) == '\\' ? 2 : 1;
      }
      return Math.min(text.length(), at + 1);
    }
    char before = nameStart == 0 ? ' ' : text.charAt(nameStart - 1);
    // A value in braces may hold the separator. On a command line a value may hold blanks.
    String separator =
        before == '?' || before == '&' ? "&" : before == ';' && first != '{' ? ";" : null;
    for (int at = start; at < text.length(); at++) {
      if ((separator != null && text.startsWith(separator, at))
          || (!oneArgument && text.startsWith(" -", at))) {
        return at;
      }
    }
    return text.length();
  }

  private static String words(String name) {
    String bare = name.startsWith("-D") ? name.substring(2) : name;
    return " " + WORD_BREAK.matcher(bare).replaceAll(" ").toLowerCase(Locale.ROOT).strip() + " ";
  }
}
