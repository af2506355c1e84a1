package io.rollcall.internal.executor.expression;

import static io.rollcall.internal.executor.expression.Declaration.function;
import static io.rollcall.internal.executor.expression.Declaration.operation;
import static io.rollcall.internal.executor.expression.Expressions.bigint;
import static io.rollcall.internal.executor.expression.Expressions.text;
import static io.rollcall.internal.protocol.DataType.BOOLEAN;
import static io.rollcall.internal.protocol.DataType.VARCHAR;

import com.google.re2j.Matcher;
import io.rollcall.internal.protocol.ErrorCode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of a function with a regular expression. Its first arguments are text and pattern. */
final class RegexFunctions {
  private static final String GROUP_CODES = "&123456789";

  static final List<Declaration> DECLARED =
      List.of(
          function("regexp_like")
              .takes(VARCHAR, VARCHAR)
              .optionally(text(""))
              .gives(BOOLEAN)
              .described(
                  "Whether a regular expression matches part of the text",
                  "regexp_like('a12', '[0-9]+')")
              .byEach(call -> new RegexFunctions(call)::contains),
          function("regexp_extract")
              .takes(VARCHAR, VARCHAR)
              .optionally(bigint(1), bigint(1))
              .described(
                  "The first match of a regular expression", "regexp_extract('a12', '[0-9]+')")
              .byEach(call -> new RegexFunctions(call)::extract),
          function("regexp_replace")
              .takes(VARCHAR, VARCHAR, VARCHAR)
              .optionally(text(""))
              .described(
                  "The text with the first match replaced, or with 'g' all",
                  "regexp_replace('a12', '[0-9]', '#', 'g')")
              .byEach(call -> new RegexFunctions(call)::replace),
          operation("similar")
              .takes(VARCHAR, VARCHAR, VARCHAR)
              .gives(BOOLEAN)
              .byEach(call -> new RegexFunctions(call)::isSimilar));

  private final RegexSearch search;

  private RegexFunctions(CallSite call) {
    search = new RegexSearch(call.workspace());
  }

  private boolean contains(Row in) {
    return search.start(in.text(0), in.text(1), in.text(2)).find();
  }

  private boolean isSimilar(Row in) {
    in.workspace().reserveBuilder(8L * in.text(1).length());
    String regex = fromSimilar(in.text(1), in.text(2));
    return search.start(in.text(0), regex, "s").matches();
  }

  /** Takes a place to start and an occurrence; gives the first group, or else the whole match. */
  private @Nullable String extract(Row in) {
    String whole = in.text(0);
    long start = in.integer(2);
    long occurrence = in.integer(3);
    if (start < 1 || occurrence < 1) {
      throw ErrorCode.INVALID_ARGUMENT.error(
          "Places and occurrences in a text are counted from 1.");
    }
    String text = whole.substring(Texts.offset(whole, start - 1));
    Matcher match = search.start(text, in.text(1), "");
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
  private String replace(Row in) {
    String text = in.text(0);
    String flags = in.text(3);
    Matcher match = search.start(text, in.text(1), flags);
    StringBuilder out = new StringBuilder();
    int copied = 0;
    for (boolean found = match.find();
        found;
        found = flags.contains("g") && findNext(match, text)) {
      out.append(text, copied, match.start());
      copied = match.end();
      appendReplacement(in, match, out);
    }
    return out.append(text, copied, text.length()).toString();
  }

  private static void appendReplacement(Row in, Matcher match, StringBuilder out) {
    String text = in.text(0);
    String replacement = in.text(2);
    in.workspace()
        .reserveBuilder((long) out.length() + replacement.length() + text.length() - match.end());
    int at = 0;
    while (at < replacement.length()) {
      char symbol = replacement.charAt(at);
      char escaped =
          symbol == '\\' && at + 1 < replacement.length() ? replacement.charAt(at + 1) : ' ';
      int group = GROUP_CODES.indexOf(escaped);
      if (group < 0) {
        out.append(symbol);
      } else if (group <= match.groupCount() && match.start(group) >= 0) {
        in.workspace()
            .reserveBuilder(
                (long) out.length()
                    + match.end(group)
                    - match.start(group)
                    + text.length()
                    - match.end());
        out.append(text, match.start(group), match.end(group));
      }
      at += group >= 0 || escaped == '\\' ? 2 : 1;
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
