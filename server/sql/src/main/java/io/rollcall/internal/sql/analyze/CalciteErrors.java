package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.sql.text.Positions;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.runtime.CalciteException;
import org.jspecify.annotations.Nullable;

/** Turns what Calcite throws into one sentence with a place and a SQLSTATE. */
final class CalciteErrors {
  private static final Pattern NO_FUNCTION =
      Pattern.compile("No match found for function signature (.*)");

  private CalciteErrors() {}

  static RollcallException translate(Throwable failure) {
    CalciteContextException placed = null;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof RollcallException || cause instanceof VirtualMachineError) {
        return RollcallException.of(cause);
      }
      if (cause instanceof CalciteContextException context) {
        placed = context;
      }
    }
    if (placed != null) {
      String problem =
          String.valueOf(Objects.requireNonNullElse(placed.getCause(), placed).getMessage());
      String absent = absentForm(problem);
      return Positions.error(
              absent == null ? codeOf(problem) : ErrorCode.UNSUPPORTED,
              absent == null ? reword(problem) : "Rollcall does not support " + absent,
              placed.getPosLine(),
              placed.getPosColumn())
          .causedBy(failure);
    }
    if (failure instanceof CalciteException) {
      return Positions.error(
              ErrorCode.INVALID_STATEMENT, String.valueOf(failure.getMessage()), 0, 0)
          .causedBy(failure);
    }
    return Positions.error(
            ErrorCode.UNSUPPORTED, "Rollcall cannot plan this statement: " + failure, 0, 0)
        .causedBy(failure);
  }

  /** An operator, what the grammar has spelled as a function, or a function of PostgreSQL's. */
  private static @Nullable String absentForm(String problem) {
    Matcher call = NO_FUNCTION.matcher(problem);
    String name = call.matches() ? call.group(1).replaceFirst("\\(.*", "") : "";
    if (name.matches("\\W.*")) {
      return name.replace("$", "").toUpperCase(Locale.ROOT);
    }
    return AbsentFunctions.isPostgres(name) || name.equalsIgnoreCase("trim_array")
        ? "the function " + name
        : null;
  }

  private static String reword(String problem) {
    Matcher function = NO_FUNCTION.matcher(problem);
    String plain = function.matches() ? "There is no function " + function.group(1) : problem;
    return plain
        .replaceAll("\\$(?=(?i)percentile_)", "")
        .replaceFirst("\\. Supported form\\(s\\):(?s).*", "")
        .replaceAll("<([A-Z][A-Z_0-9(), ]*)>", "$1");
  }

  private static ErrorCode codeOf(String problem) {
    if (problem.matches("(?s)(Column|Unknown field|Unknown identifier) .*(not found.*|')")) {
      return ErrorCode.UNKNOWN_COLUMN;
    }
    if (problem.matches("(?s)(Table|Object) .* not found.*")) {
      return ErrorCode.UNKNOWN_TABLE;
    }
    if (NO_FUNCTION.matcher(problem).matches() || problem.startsWith("Invalid number of arg")) {
      return ErrorCode.UNKNOWN_FUNCTION;
    }
    if (problem.matches(
        "(?s)(List of column aliases must have same|Number of columns must match).*")) {
      return ErrorCode.UNSUPPORTED;
    }
    if (problem.contains("out of range")) {
      return ErrorCode.OUT_OF_RANGE;
    }
    boolean types =
        problem.matches("(?s)(Cannot apply|Cast function|Type mismatch|Illegal mixing).*");
    return types ? ErrorCode.TYPE_MISMATCH : ErrorCode.INVALID_STATEMENT;
  }
}
