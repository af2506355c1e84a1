package io.rollcall.internal.sql.parse;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Says where in a statement an error is. */
public final class Positions {
  private static final int MAX_SENTENCE = 400;

  private Positions() {}

  /** One sentence: the first line of what is wrong, then the place if it is known. */
  public static RollcallException error(ErrorCode code, String problem, int line, int column) {
    String sentence = problem.lines().findFirst().orElse("").strip().replaceFirst("[.:]$", "");
    if (sentence.length() > MAX_SENTENCE) {
      sentence = sentence.substring(0, MAX_SENTENCE) + "...";
    }
    int hint = sentence.indexOf("; did you mean");
    String place = line > 0 ? " at line " + line + ", column " + column : "";
    return hint < 0
        ? code.error("%s%s.", sentence, place)
        : code.error("%s%s%s", sentence.substring(0, hint), place, sentence.substring(hint));
  }

  public static RollcallException error(ErrorCode code, String problem, SqlParserPos position) {
    return error(code, problem, position.getLineNum(), position.getColumnNum());
  }
}
