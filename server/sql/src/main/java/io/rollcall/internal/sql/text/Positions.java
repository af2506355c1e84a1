package io.rollcall.internal.sql.text;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Says where in a statement an error is. */
public final class Positions {
  private static final int MAX_SENTENCE = 400;
  private static final Pattern LINE_END = Pattern.compile("\r\n?|\n");

  private Positions() {}

  /** The part of a statement that a position spans. */
  public static String textAt(String sql, SqlParserPos span) {
    return sql.substring(
        start(sql, span), offset(sql, span.getEndLineNum(), span.getEndColumnNum()) + 1);
  }

  /** Where in a statement a position begins, counted from 0. */
  public static int start(String sql, SqlParserPos position) {
    return offset(sql, position.getLineNum(), position.getColumnNum());
  }

  private static int offset(String sql, int line, int column) {
    Matcher ends = LINE_END.matcher(sql);
    int lineStart = 0;
    for (int passed = 1; passed < line && ends.find(); passed++) {
      lineStart = ends.end();
    }
    return lineStart + column - 1;
  }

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
