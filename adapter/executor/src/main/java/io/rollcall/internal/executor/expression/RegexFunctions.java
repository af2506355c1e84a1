package io.rollcall.internal.executor.expression;

import static io.rollcall.internal.executor.expression.Kernel.longs;
import static io.rollcall.internal.executor.expression.Kernel.text;
import static io.rollcall.internal.executor.expression.TextFunctions.integral;
import static io.rollcall.internal.executor.expression.TextFunctions.textual;
import static io.rollcall.internal.protocol.Kind.BIGINT;
import static io.rollcall.internal.protocol.Kind.BOOLEAN;
import static io.rollcall.internal.protocol.Kind.VARCHAR;

import com.google.re2j.Matcher;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Vector;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One call of a function with a regular expression. Its first arguments are text and pattern. */
final class RegexFunctions {
  private static final String GROUP_CODES = "&123456789";

  private final RegexSearch search;

  private RegexFunctions(CallSite call) {
    search = new RegexSearch(call.checkpoint());
  }

  static void register(Map<String, ScalarFunction> functions) {
    functions.put(
        "regexp_like",
        call ->
            integral(new RegexFunctions(call)::contains, BOOLEAN, VARCHAR, VARCHAR, VARCHAR)
                .compile(call));
    functions.put(
        "similar",
        call ->
            integral(new RegexFunctions(call)::isSimilar, BOOLEAN, VARCHAR, VARCHAR, VARCHAR)
                .compile(call));
    functions.put(
        "regexp_replace",
        call ->
            textual(new RegexFunctions(call)::replace, VARCHAR, VARCHAR, VARCHAR, VARCHAR)
                .compile(call));
    functions.put(
        "regexp_extract",
        call -> {
          call.requireSignature(VARCHAR, VARCHAR, VARCHAR, BIGINT, BIGINT);
          RegexFunctions state = new RegexFunctions(call);
          return call.perSlowRow((in, row, out) -> out.set(row, state.extract(in, row)));
        });
  }

  private long contains(Vector[] in, int row) {
    return search.start(text(in[0], row), text(in[1], row), text(in[2], row)).find() ? 1 : 0;
  }

  private long isSimilar(Vector[] in, int row) {
    String regex = fromSimilar(text(in[1], row), text(in[2], row));
    return search.start(text(in[0], row), regex, "s").matches() ? 1 : 0;
  }

  /** Takes a place to start and an occurrence; gives the first group, or else the whole match. */
  private @Nullable String extract(Vector[] in, int row) {
    String whole = text(in[0], row);
    long start = longs(in[2])[row];
    long occurrence = longs(in[3])[row];
    if (start < 1 || occurrence < 1) {
      throw ErrorCode.INVALID_ARGUMENT.error(
          "Places and occurrences in a text are counted from 1.");
    }
    String text = whole.substring(Texts.offset(whole, start - 1));
    Matcher match = search.start(text, text(in[1], row), "");
    boolean found = start - 1 <= Texts.length(whole) && match.find();
    for (long seen = 1; found && seen < occurrence; seen++) {
      found = findNext(match, text);
    }
    int group = Math.min(1, match.groupCount());
    return found && match.start(group) >= 0
        ? text.substring(match.start(group), match.end(group))
        : null;
  }

  /** As in PostgreSQL: the first match alone without the flag g, and groups as \1 and \&. */
  private String replace(Vector[] in, int row) {
    String text = text(in[0], row);
    String flags = text(in[3], row);
    Matcher match = search.start(text, text(in[1], row), flags);
    StringBuilder out = new StringBuilder();
    int copied = 0;
    for (boolean found = match.find();
        found;
        found = flags.contains("g") && findNext(match, text)) {
      out.append(text, copied, match.start());
      copied = match.end();
      appendReplacement(text(in[2], row), match, text, out);
    }
    return out.append(text, copied, text.length()).toString();
  }

  private static void appendReplacement(
      String replacement, Matcher match, String text, StringBuilder out) {
    int at = 0;
    while (at < replacement.length()) {
      char symbol = replacement.charAt(at);
      char escaped =
          symbol == '\\' && at + 1 < replacement.length() ? replacement.charAt(at + 1) : ' ';
      int group = GROUP_CODES.indexOf(escaped);
      if (group < 0) {
        out.append(symbol);
      } else if (group <= match.groupCount() && match.start(group) >= 0) {
        out.append(text, match.start(group), match.end(group));
      }
      at += group >= 0 || escaped == '\\' ? 2 : 1;
      Texts.checkSize(out.length() - text.length());
    }
  }

  /** After an empty match, RE2/J's own step would land within a surrogate pair. */
  private static boolean findNext(Matcher match, String text) {
    int end = match.end();
    if (end > match.start()) {
      return match.find(end);
    }
    return end < text.length() && match.find(text.offsetByCodePoints(end, 1));
  }

  /** SIMILAR TO has LIKE's wildcards, and neither anchors nor a dot. */
  private static String fromSimilar(String pattern, String escape) {
    StringBuilder regex = new StringBuilder();
    int openClasses = 0;
    boolean escaped = false;
    for (int symbol : pattern.codePoints().toArray()) {
      String text = Character.toString(symbol);
      if (!escaped && text.equals(escape)) {
        escaped = true;
        continue;
      }
      boolean inClass = openClasses > 0;
      if (escaped || symbol == '\\' || (!inClass && ".^$".contains(text))) {
        regex.append("\\x{").append(Integer.toHexString(symbol)).append('}');
      } else {
        regex.append(inClass ? text : symbol == '%' ? ".*" : symbol == '_' ? "." : text);
        openClasses += symbol == '[' ? 1 : inClass && symbol == ']' ? -1 : 0;
      }
      escaped = false;
    }
    return regex.toString();
  }
}
