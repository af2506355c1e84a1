package io.rollcall.internal.sql.grammar;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWriter;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Util;

/** A function of the catalog in FROM. To Calcite it is a table, with a name for these arguments. */
public final class TableCall extends SqlIdentifier {
  private static final char BEFORE_ARGUMENT = '\0';

  private final SqlIdentifier function;
  private final List<String> arguments;

  TableCall(SqlIdentifier function, List<String> arguments) {
    super(
        function.setName(function.names.size() - 1, tableName(Util.last(function.names), arguments))
            .names,
        function.getParserPosition());
    this.function = function;
    this.arguments = List.copyOf(arguments);
  }

  /** In hex, since names match in any case and arguments do not. */
  public static String tableName(String function, List<String> arguments) {
    StringBuilder name = new StringBuilder(function);
    arguments.forEach(
        text ->
            name.append(BEFORE_ARGUMENT)
                .append(HexFormat.of().formatHex(text.getBytes(StandardCharsets.UTF_8))));
    return name.toString();
  }

  /** The name that a user knows, of a function or of a table. */
  public static String withoutArguments(String tableName) {
    int end = tableName.indexOf(BEFORE_ARGUMENT);
    return end < 0 ? tableName : tableName.substring(0, end);
  }

  public SqlIdentifier function() {
    return function;
  }

  public List<String> arguments() {
    return arguments;
  }

  @Override
  public SqlNode clone(SqlParserPos position) {
    return new TableCall(function, arguments);
  }

  @Override
  public void unparse(SqlWriter writer, int leftPrecedence, int rightPrecedence) {
    function.unparse(writer, leftPrecedence, rightPrecedence);
  }
}
