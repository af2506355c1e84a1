package io.rollcall.internal.sql.translate;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.calcite.rex.RexCall;
import org.jspecify.annotations.Nullable;

/** The functions with regular expressions, in Java's syntax. A match can be cancelled. */
final class RegexCalls {
  private static final int READS_BETWEEN_CHECKS = 1 << 12;

  private final Cancellation cancellation;
  private Pattern latest = Pattern.compile("");
  private int latestFlags;

  private RegexCalls(Cancellation cancellation) {
    this.cancellation = cancellation;
  }

  static Optional<Expression> translate(RexCall rex, Translator translator, RootScope scope) {
    String name = rex.getOperator().getName().toLowerCase(Locale.ROOT);
    BiFunction<RegexCalls, List<Object>, @Nullable Object> function =
        switch (name) {
          case "regexp_like", "rlike" ->
              (calls, in) -> calls.matcher(in, textAt(in, 1), textAt(in, 2)).find();
          case "similar to" ->
              (calls, in) ->
                  calls.matcher(in, fromSimilar(textAt(in, 1), textAt(in, 2)), "n").matches();
          case "regexp_extract", "regexp_substr" -> RegexCalls::extract;
          case "regexp_replace" -> RegexCalls::replace;
          default -> null;
        };
    if (function == null) {
      return Optional.empty();
    }
    RootFunction compiled =
        (site, cancellation) -> {
          RegexCalls calls = new RegexCalls(cancellation);
          return new RowByRow(
              site, cancellation, RowByRow.strict(in -> guarded(() -> function.apply(calls, in))));
        };
    List<Expression> arguments = new ArrayList<>();
    for (Expression operand : translator.operands(rex)) {
      boolean count = arguments.size() >= 2 && name.matches("regexp_(extract|substr)");
      arguments.add(Operands.cast(operand, count ? DataType.BIGINT : DataType.VARCHAR));
    }
    return Optional.of(
        Expressions.call(
            scope.register(name, compiled), Types.fromCalcite(rex.getType()), arguments));
  }

  private static @Nullable Object guarded(Supplier<@Nullable Object> match) {
    try {
      return match.get();
    } catch (PatternSyntaxException e) {
      throw ErrorCode.INVALID_ARGUMENT
          .error(
              "The regular expression '%.60s' is invalid: %s.", e.getPattern(), e.getDescription())
          .causedBy(e);
    } catch (StackOverflowError e) {
      throw ErrorCode.TOO_COMPLEX
          .error("The regular expression is too complex for so long a text.")
          .causedBy(e);
    }
  }

  private static String textAt(List<Object> values, int index) {
    return index < values.size() ? (String) values.get(index) : "";
  }

  private Matcher matcher(List<Object> values, String regex, String letters) {
    int flags = 0;
    for (int at = 0; at < letters.length(); at++) {
      char letter = letters.charAt(at);
      flags =
          switch (letter) {
            case 'i' -> flags | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE;
            case 'c' -> flags & ~Pattern.CASE_INSENSITIVE;
            case 'n' -> flags | Pattern.DOTALL;
            case 's' -> flags & ~Pattern.DOTALL;
            case 'm' -> flags | Pattern.MULTILINE;
            case 'g' -> flags;
            default ->
                throw ErrorCode.INVALID_ARGUMENT.error(
                    "A regular expression has no flag '%s'.", letter);
          };
    }
    if (flags != latestFlags || !latest.pattern().equals(regex)) {
      latest = Pattern.compile(regex, flags);
      latestFlags = flags;
    }
    return latest.matcher(new Watched(textAt(values, 0)));
  }

  /** Takes the text, the expression, a place to start and an occurrence; gives the first group. */
  private @Nullable Object extract(List<Object> values) {
    String text = textAt(values, 0);
    long start = values.size() > 2 ? (Long) values.get(2) : 1;
    long occurrence = values.size() > 3 ? (Long) values.get(3) : 1;
    if (start < 1 || occurrence < 1) {
      throw ErrorCode.INVALID_ARGUMENT.error(
          "Places and occurrences in a text are counted from 1.");
    }
    Matcher match = matcher(values, textAt(values, 1), "");
    if (start - 1 > text.codePointCount(0, text.length())) {
      return null;
    }
    match.region(text.offsetByCodePoints(0, (int) start - 1), text.length());
    for (long seen = 0; seen < occurrence; seen++) {
      if (!match.find()) {
        return null;
      }
    }
    return match.group(Math.min(1, match.groupCount()));
  }

  /** As in PostgreSQL: the first match alone without the flag g, and groups as \1 and \&. */
  private Object replace(List<Object> values) {
    String text = textAt(values, 0);
    String with = textAt(values, 2);
    Matcher match = matcher(values, textAt(values, 1), textAt(values, 3));
    StringBuilder out = new StringBuilder();
    int copied = 0;
    for (boolean more = true; more && match.find(); more = textAt(values, 3).contains("g")) {
      out.append(text, copied, match.start());
      copied = match.end();
      int at = 0;
      while (at < with.length()) {
        int code =
            with.charAt(at) == '\\' && at + 1 < with.length()
                ? "&123456789\\".indexOf(with.charAt(at + 1))
                : -1;
        if (code < 0 || code > 9) {
          out.append(with.charAt(at));
        } else if (code <= match.groupCount() && match.start(code) >= 0) {
          out.append(text, match.start(code), match.end(code));
        }
        at += code < 0 ? 1 : 2;
        RowByRow.checkSize(out.length() - text.length());
      }
    }
    return out.append(text, copied, text.length()).toString();
  }

  /** SIMILAR TO has LIKE's wildcards, and neither anchors nor a dot. */
  private static String fromSimilar(String pattern, String escape) {
    StringBuilder regex = new StringBuilder();
    boolean inClass = false;
    boolean escaped = false;
    for (int symbol : pattern.codePoints().toArray()) {
      String text = Character.toString(symbol);
      if (!escaped && text.equals(escape)) {
        escaped = true;
        continue;
      }
      if (escaped || symbol == '\\' || (!inClass && ".^$".contains(text))) {
        regex.append(Pattern.quote(text));
      } else {
        regex.append(inClass ? text : symbol == '%' ? ".*" : symbol == '_' ? "." : text);
        inClass = symbol == '[' || (inClass && symbol != ']');
      }
      escaped = false;
    }
    return Pattern.compile("(?i)\\[:(alpha|upper|lower|digit|alnum|space):]")
        .matcher(regex)
        .replaceAll(
            name ->
                "\\\\p{"
                    + name.group(1).substring(0, 1).toUpperCase(Locale.ROOT)
                    + name.group(1).substring(1).toLowerCase(Locale.ROOT)
                    + "}");
  }

  /** Text that looks for cancellation as it is read, since backtracking can take years. */
  private final class Watched implements CharSequence {
    private final String text;
    private int reads;

    Watched(String text) {
      this.text = text;
    }

    @Override
    public char charAt(int index) {
      if (++reads % READS_BETWEEN_CHECKS == 0) {
        cancellation.check();
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
