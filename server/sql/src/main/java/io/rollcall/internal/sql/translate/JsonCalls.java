package io.rollcall.internal.sql.translate;

import static io.rollcall.internal.protocol.DataType.BOOLEAN;
import static io.rollcall.internal.protocol.DataType.VARCHAR;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.jayway.jsonpath.Configuration;
import com.jayway.jsonpath.JsonPath;
import com.jayway.jsonpath.JsonPathException;
import com.jayway.jsonpath.Option;
import com.jayway.jsonpath.PathNotFoundException;
import com.jayway.jsonpath.spi.json.JacksonJsonProvider;
import com.jayway.jsonpath.spi.mapper.JacksonMappingProvider;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.wire.Expression;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.sql.SqlJsonExistsErrorBehavior;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/**
 * Corrects Calcite's JSON functions. They ignore text after the first value and take a malformed
 * path for one that finds nothing, and json_exists misses a null but finds an empty match.
 */
final class JsonCalls {
  private static final Set<String> WITH_PATH = Set.of("json_value", "json_query");
  private static final Pattern MODE =
      Pattern.compile("\\s*(strict|lax)\\s+", Pattern.CASE_INSENSITIVE);
  private static final JsonFactory JSON = new JsonFactory();
  private static final Configuration MATCHED_PATHS =
      Configuration.builder()
          .jsonProvider(
              new JacksonJsonProvider(
                  new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)))
          .mappingProvider(new JacksonMappingProvider())
          .options(Option.AS_PATH_LIST)
          .build();

  /** Calcite fails to parse this, quotes it in its error, and follows the call's ON ERROR. */
  private static final String MALFORMED = "text_after_the_end_of_the_JSON_value";

  private JsonCalls() {}

  private record Path(JsonPath steps, boolean strict) {
    static Path parse(String text) {
      Matcher mode = MODE.matcher(text);
      boolean hasMode = mode.lookingAt();
      try {
        requireBalanced(text);
        return new Path(
            JsonPath.compile(text.substring(hasMode ? mode.end() : 0)),
            hasMode && "strict".equalsIgnoreCase(mode.group(1)));
      } catch (JsonPathException | IllegalArgumentException e) {
        throw ErrorCode.INVALID_ARGUMENT
            .error("'%.60s' is no JSON path such as '$.items[0].id'.", text)
            .causedBy(e);
      }
    }

    /** The library reads $.a[ and $.a[1 as $.a, and drops one character after a bracket. */
    private static void requireBalanced(String text) {
      int open = 0;
      char quote = 0;
      for (int at = 0; at < text.length(); at++) {
        char symbol = text.charAt(at);
        if (quote != 0) {
          at += symbol == '\\' ? 1 : 0;
          quote = symbol == quote ? 0 : quote;
        } else if (open > 0 && "'\"/".indexOf(symbol) >= 0) {
          quote = symbol;
        } else if (symbol == '[') {
          open++;
        } else if (symbol == ']' && --open <= 0) {
          String rest = text.substring(at + 1).strip();
          if (open < 0 || !(rest.isEmpty() || ".[,)".indexOf(rest.charAt(0)) >= 0)) {
            throw new IllegalArgumentException("stray text at a bracket");
          }
        }
      }
      if (open > 0) {
        throw new IllegalArgumentException("an open bracket");
      }
    }
  }

  static Optional<Expression> translate(RexCall call, Translator translator, RootScope scope) {
    if (!call.getOperator().equals(SqlStdOperatorTable.JSON_EXISTS)) {
      return Optional.empty();
    }
    SqlJsonExistsErrorBehavior onError =
        call.operands.size() > 2 && call.operands.get(2) instanceof RexLiteral behavior
            ? behavior.getValueAs(SqlJsonExistsErrorBehavior.class)
            : null;
    List<Expression> arguments =
        call.operands.subList(0, 2).stream()
            .map(CalciteFunction::unmarked)
            .map(operand -> Operands.cast(translator.translate(operand), VARCHAR))
            .toList();
    String name =
        scope.register(
            "json_exists",
            site -> {
              Function<String, Path> paths = keepingLast(JsonCalls::pathOfExists);
              return site.rowByRow(
                  in -> {
                    in.workspace()
                        .reserve(CalciteFunction.BYTES_PER_CHARACTER * in.text(0).length());
                    return exists(in.text(0), paths.apply(in.text(1)), onError);
                  },
                  true,
                  false);
            });
    return Optional.of(Expressions.call(name, BOOLEAN, arguments));
  }

  /** What checks the text at that position of Calcite's function, and gives what to pass on. */
  static Function<String, String> guard(String function, int position) {
    boolean hasPath = WITH_PATH.contains(function);
    if (position == 0 && (hasPath || function.matches("is (not )?json .*"))) {
      return JsonCalls::wholeOrMalformed;
    }
    if (position == 1 && hasPath) {
      return keepingLast(
          path -> {
            Path.parse(path);
            return path;
          });
    }
    return Function.identity();
  }

  private static <T> Function<String, T> keepingLast(Function<String, T> compile) {
    Map<String, T> last = new HashMap<>();
    return path -> {
      last.keySet().retainAll(Set.of(path));
      return last.computeIfAbsent(path, compile);
    };
  }

  private static String wholeOrMalformed(String text) {
    try (JsonParser parser = JSON.createParser(text)) {
      if (parser.nextToken() == null) {
        return text;
      }
      parser.skipChildren();
      parser.finishToken();
      return isAtEnd(parser) ? text : MALFORMED;
    } catch (IOException calciteWillMeetItToo) {
      return text;
    }
  }

  private static boolean isAtEnd(JsonParser parser) {
    try {
      return parser.nextToken() == null;
    } catch (IOException strayText) {
      return false;
    }
  }

  private static Path pathOfExists(String text) {
    Path path = Path.parse(text);
    if (path.steps().getPath().endsWith(")")) {
      throw ErrorCode.UNSUPPORTED.error("The path of json_exists cannot end in a function.");
    }
    return path;
  }

  private static @Nullable Boolean exists(
      String text, Path path, @Nullable SqlJsonExistsErrorBehavior onError) {
    try {
      Object document = MATCHED_PATHS.jsonProvider().parse(text);
      if (document == null) {
        return path.steps().getPath().equals("$");
      }
      return !path.steps().<List<String>>read(document, MATCHED_PATHS).isEmpty();
    } catch (JsonPathException e) {
      if (onError == null || (e instanceof PathNotFoundException && !path.strict())) {
        return false;
      }
      return switch (onError) {
        case TRUE -> true;
        case FALSE -> false;
        case UNKNOWN -> null;
        case ERROR ->
            throw ErrorCode.DATA
                .error(
                    "The function json_exists %s in '%.60s'.",
                    e instanceof PathNotFoundException
                        ? "finds nothing at its strict path"
                        : "finds no valid JSON",
                    text.replaceAll("\\s+", " "))
                .causedBy(e);
      };
    }
  }
}
