package io.rollcall.internal.executor.expression;

import static io.rollcall.internal.executor.expression.Declaration.function;
import static io.rollcall.internal.executor.expression.Declaration.operation;
import static io.rollcall.internal.executor.expression.Expressions.bigint;
import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.executor.expression.Expressions.text;
import static io.rollcall.internal.protocol.DataType.BIGINT;
import static io.rollcall.internal.protocol.DataType.BOOLEAN;
import static io.rollcall.internal.protocol.DataType.INTEGER;
import static io.rollcall.internal.protocol.DataType.VARCHAR;
import static io.rollcall.internal.protocol.DataType.arrayOf;

import io.rollcall.internal.executor.memory.Latest;
import io.rollcall.internal.executor.regex.RegexSearch;
import io.rollcall.internal.executor.regex.RegexText;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The functions with regular expressions. Their first arguments are the text and the pattern. */
final class RegexFunctions {
  private static final String GROUP_CODES = "&123456789";
  private static final DataType TEXTS = arrayOf(VARCHAR);
  private static final Expression NO_FLAGS = text("");
  private static final Expression ONE = bigint(1);
  private static final Expression ZERO = bigint(0);

  static final List<Declaration> DECLARED =
      List.of(
          function("regexp_like")
              .takes(VARCHAR, VARCHAR)
              .optionally(NO_FLAGS)
              .gives(BOOLEAN)
              .described(
                  "Whether a regular expression matches part of the text",
                  "regexp_like('a12', '[0-9]+')")
              .as((in, type) -> test(in)),
          searching(
              operation("regexp_test").takes(VARCHAR, VARCHAR, VARCHAR).gives(BOOLEAN),
              (in, search) -> search.in(in.text(0), in.text(1), once(in.text(2))).occurs()),
          searching(
              operation("regexp_like").takes(VARCHAR, VARCHAR, VARCHAR).gives(BOOLEAN),
              (in, search) ->
                  search.in(in.text(0), in.text(1), RegexText.AS_RE2 + in.text(2)).occurs()),
          operation("similar_to")
              .takes(VARCHAR, VARCHAR, VARCHAR)
              .gives(BOOLEAN)
              .byEach(RegexFunctions::similar),
          searching(
              function("regexp_count")
                  .takes(VARCHAR, VARCHAR)
                  .optionally(ONE, NO_FLAGS)
                  .gives(INTEGER)
                  .described(
                      "How often a regular expression matches", "regexp_count('a1b2', '[0-9]')"),
              RegexFunctions::count),
          searching(
              function("regexp_instr")
                  .takes(VARCHAR, VARCHAR)
                  .optionally(ONE, ONE, ZERO, NO_FLAGS, ZERO)
                  .gives(INTEGER)
                  .described(
                      "Where a regular expression matches, or 0", "regexp_instr('a12', '[0-9]')"),
              RegexFunctions::position),
          searching(
              function("regexp_substr")
                  .takes(VARCHAR, VARCHAR)
                  .optionally(ONE, ONE, NO_FLAGS, ZERO)
                  .described(
                      "The match of a regular expression, or NULL",
                      "regexp_substr('a12', '[0-9]+')"),
              (in, search) -> {
                int group =
                    group(in.integer(5), search.in(in.text(0), in.text(1), once(in.text(4))));
                return findNth(in, search, in.integer(2), in.integer(3))
                    ? search.group(group)
                    : null;
              }),
          searching(
              function("substring").sentAs("regexp_substring").takes(VARCHAR, VARCHAR),
              (in, search) ->
                  search.in(in.text(0), in.text(1), "").find(0) ? firstGroup(search) : null),
          function("substring")
              .takes(VARCHAR, VARCHAR, VARCHAR)
              .as(
                  (in, type) -> {
                    throw ErrorCode.UNSUPPORTED.error(
                        "Rollcall lacks substring with the pattern of SIMILAR TO; give it numbers, or a regular expression alone.");
                  }),
          searching(
              function("regexp_extract")
                  .takes(VARCHAR, VARCHAR)
                  .optionally(ONE, ONE)
                  .described(
                      "The first group of a regular expression's match, or all of it",
                      "regexp_extract('a12', '[0-9]+')"),
              RegexFunctions::extract),
          searching(
              function("regexp_match")
                  .takes(VARCHAR, VARCHAR)
                  .optionally(NO_FLAGS)
                  .gives(TEXTS)
                  .described(
                      "The groups of a regular expression's first match",
                      "regexp_match('k=v', '(.)=(.)')"),
              (in, search) ->
                  search.in(in.text(0), in.text(1), once(in.text(2))).find(0)
                      ? groups(in, search)
                      : null),
          searching(
              function("$regexp_matches")
                  .sentAs("regexp_matches")
                  .takes(VARCHAR, VARCHAR)
                  .optionally(NO_FLAGS)
                  .gives(TEXTS),
              RegexFunctions::matches),
          searching(
              function("regexp_split_to_array")
                  .takes(VARCHAR, VARCHAR)
                  .optionally(NO_FLAGS)
                  .gives(TEXTS)
                  .described(
                      "The parts of the text between the matches of a regular expression",
                      "regexp_split_to_array('a, b', ', *')"),
              RegexFunctions::split),
          searching(
              function("regexp_replace")
                  .sentAs("regexp_rewrite")
                  .takes(VARCHAR, VARCHAR, VARCHAR)
                  .optionally(NO_FLAGS)
                  .described(
                      "The text with the first match replaced, or with 'g' all",
                      "regexp_replace('a12', '[0-9]', '#', 'g')"),
              (in, search) -> replace(in, search, 1, in.text(3).contains("g") ? 0 : 1, in.text(3))),
          searching(
              function("regexp_replace")
                  .sentAs("regexp_rewrite_nth")
                  .takes(VARCHAR, VARCHAR, VARCHAR, BIGINT)
                  .optionally(ONE, NO_FLAGS),
              (in, search) -> replace(in, search, in.integer(3), in.integer(4), in.text(5))));

  private RegexFunctions() {}

  private static Declaration searching(
      Declaration.Builder function, BiFunction<Row, RegexSearch, @Nullable Object> body) {
    return function
        .reservingItself()
        .byEach(
            call -> {
              RegexSearch search = new RegexSearch(call.workspace());
              return in -> body.apply(in, search);
            });
  }

  /** Under the name that every node knows, where RE2 reads the pattern and the flags alike. */
  private static Expression test(List<Expression> in) {
    String pattern = in.get(1).getLiteral().getText();
    String flags = in.get(2).getLiteral().getText();
    boolean alike =
        in.get(1).getLiteral().hasText()
            && in.get(2).getLiteral().hasText()
            && flags.matches("[cis]*")
            && RegexText.of(pattern, flags).source().equals(pattern);
    return alike
        ? call(
            "regexp_like",
            BOOLEAN,
            in.get(0),
            in.get(1),
            text(flags.contains("s") ? flags : "s" + flags))
        : call("regexp_test", BOOLEAN, in);
  }

  private static Declaration.Body similar(CallSite call) {
    RegexSearch search = new RegexSearch(call.workspace());
    Latest<String> patterns =
        new Latest<>(
            call.workspace(), (pattern, escape) -> 24L * pattern.length(), RegexText::ofSimilar);
    return in -> search.in(in.text(0), patterns.of(in.text(1), in.text(2)), "").occurs();
  }

  private static String once(String flags) {
    if (flags.contains("g") && !flags.contains(RegexText.AS_RE2)) {
      throw ErrorCode.INVALID_ARGUMENT.error(
          "Only regexp_replace and regexp_matches take the flag g.");
    }
    return flags;
  }

  /** Both the place to start and the occurrence are counted from 1. */
  private static boolean findNth(Row in, RegexSearch search, long start, long occurrence) {
    if (start < 1 || occurrence < 1) {
      throw ErrorCode.INVALID_ARGUMENT.error(
          "Places and occurrences in a text are counted from 1.");
    }
    boolean found =
        start - 1 <= Texts.length(in.text(0)) && search.find(Texts.offset(in.text(0), start - 1));
    for (long seen = 1; found && seen < occurrence; seen++) {
      found = search.findNext();
    }
    return found;
  }

  /** In a pattern without groups, the first is all of the match. */
  private static int group(long wanted, RegexSearch search) {
    if (wanted < 0) {
      throw ErrorCode.INVALID_ARGUMENT.error("There is no group %d.", wanted);
    }
    return (wanted == 1 && search.groupCount() == 0)
        ? 0
        : (int) Math.min(Integer.MAX_VALUE, wanted);
  }

  private static @Nullable String firstGroup(RegexSearch search) {
    return search.group(group(1, search));
  }

  private static Object count(Row in, RegexSearch search) {
    search.in(in.text(0), in.text(1), once(in.text(3)));
    int count = 0;
    for (boolean found = findNth(in, search, in.integer(2), 1); found; found = search.findNext()) {
      count++;
    }
    return count;
  }

  private static Object position(Row in, RegexSearch search) {
    int group = group(in.integer(6), search.in(in.text(0), in.text(1), once(in.text(5))));
    if (in.integer(4) != 0 && in.integer(4) != 1) {
      throw ErrorCode.INVALID_ARGUMENT.error(
          "The fifth argument of regexp_instr is 0 for the start, or 1 for the end.");
    }
    return findNth(in, search, in.integer(2), in.integer(3)) && search.start(group) >= 0
        ? 1
            + in.text(0)
                .codePointCount(0, in.integer(4) == 0 ? search.start(group) : search.end(group))
        : 0;
  }

  /** Unlike PostgreSQL's functions, it sees nothing of the text before its start. */
  private static @Nullable Object extract(Row in, RegexSearch search) {
    long start = in.integer(2);
    search.in(
        Texts.substring(in.workspace(), in.text(0), start, Long.MAX_VALUE),
        in.text(1),
        RegexText.AS_RE2);
    return findNth(in, search, Math.min(1, start), in.integer(3))
            && start - 1 <= Texts.length(in.text(0))
        ? firstGroup(search)
        : null;
  }

  private static String groups(Row in, RegexSearch search) {
    ArrayBuilder groups = new ArrayBuilder(in.workspace());
    for (int group = Math.min(1, search.groupCount()); group <= search.groupCount(); group++) {
      groups.add(search.group(group));
    }
    return groups.build();
  }

  /** An array has one dimension, so each element is the text of a match's array. */
  private static Object matches(Row in, RegexSearch search) {
    ArrayBuilder matches = new ArrayBuilder(in.workspace());
    boolean found = search.in(in.text(0), in.text(1), in.text(2)).find(0);
    for (; found; found = in.text(2).contains("g") && search.findNext()) {
      matches.add(groups(in, search));
    }
    return matches.build();
  }

  /** An empty match splits nothing at either end, nor right after another match. */
  private static Object split(Row in, RegexSearch search) {
    String text = in.text(0);
    ArrayBuilder parts = new ArrayBuilder(in.workspace());
    int from = 0;
    for (boolean found = search.in(text, in.text(1), once(in.text(2))).find(0);
        found;
        found = search.findNext()) {
      if (search.start(0) < text.length() && search.end(0) > from) {
        parts.add(Texts.part(in.workspace(), text, from, search.start(0)));
        from = search.end(0);
      }
    }
    return parts.add(Texts.part(in.workspace(), text, from, text.length())).build();
  }

  /** Replaces that occurrence, or all if it is 0. */
  private static String replace(
      Row in, RegexSearch search, long start, long occurrence, String flags) {
    String text = in.text(0);
    search.in(text, in.text(1), flags);
    StringBuilder out = new StringBuilder();
    int copied = 0;
    boolean found = findNth(in, search, start, occurrence == 0 ? 1 : occurrence);
    if (!found) {
      return text;
    }
    for (; found; found = occurrence == 0 && search.findNext()) {
      append(in, out, text, copied, search.start(0));
      appendReplacement(in, search, out);
      copied = search.end(0);
    }
    append(in, out, text, copied, text.length());
    return out.toString();
  }

  /** A backslash and a digit is a group, and with an ampersand the whole match. */
  private static void appendReplacement(Row in, RegexSearch search, StringBuilder out) {
    String replacement = in.text(2);
    int at = 0;
    while (at < replacement.length()) {
      char escaped =
          (replacement.charAt(at) == '\\' && at + 1 < replacement.length())
              ? replacement.charAt(at + 1)
              : ' ';
      int group = GROUP_CODES.indexOf(escaped);
      if (group < 0) {
        append(in, out, replacement, at, at + 1);
      } else if (search.start(group) >= 0) {
        append(in, out, in.text(0), search.start(group), search.end(group));
      }
      at += (group >= 0 || escaped == '\\') ? 2 : 1;
    }
  }

  private static void append(Row in, StringBuilder out, String text, int start, int end) {
    in.workspace().reserveBuilder((long) out.length() + end - start);
    out.append(text, start, end);
  }
}
