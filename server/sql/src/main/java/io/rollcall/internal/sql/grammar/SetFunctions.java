package io.rollcall.internal.sql.grammar;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCollectionTypeNameSpec;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlTypeNameSpec;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * The functions that give a set of rows. All are spelled with two: {@code generate_series}, and
 * {@code unnest} of an array. A new one needs only a function that gives its array, and a line
 * here.
 */
public final class SetFunctions {
  public static final String SERIES = "$generate_series";
  public static final String UNNEST = "$unnest";

  /** Counts the rows of the calls beside it, from 1. */
  public static final String ORDINALITY = "$ordinality";

  private static final Map<String, List<Output>> OF_ARRAYS = new HashMap<>();

  /** The name is empty for a column that is called as the function or its alias is. */
  record Column(String name, SqlNode value) {}

  private record Output(String name, String arrayFunction) {}

  static {
    OF_ARRAYS.put("regexp_split_to_table", List.of(new Output("", "regexp_split_to_array")));
    OF_ARRAYS.put("string_to_table", List.of(new Output("", "string_to_array")));
    for (String json : List.of("json", "jsonb")) {
      String keys = "$" + json + "_object_keys";
      OF_ARRAYS.put(json + "_object_keys", List.of(new Output("", keys)));
      for (String as : List.of("", "_text")) {
        String elements = json + "_array_elements" + as;
        OF_ARRAYS.put(elements, List.of(new Output("value", "$" + elements)));
        OF_ARRAYS.put(
            json + "_each" + as,
            List.of(
                new Output("key", keys), new Output("value", "$" + json + "_each_values" + as)));
      }
    }
  }

  private SetFunctions() {}

  /** What stands for a call in a select list: the call itself, unless it gives a set. */
  public static SqlNode spellOut(SqlCall call) {
    List<Column> columns =
        columnsOf(Calls.nameOf(call), call.getOperandList(), call.getParserPosition());
    if (columns.size() > 1) {
      throw Calls.refusal(
          Calls.nameOf(call) + " with several columns as a value; write it in FROM",
          call.getParserPosition());
    }
    return columns.isEmpty() ? call : columns.get(0).value;
  }

  public static boolean isCall(SqlNode node) {
    String name = Calls.nameOf(node);
    return name.equals(SERIES) || name.equals(UNNEST) || name.equals(ORDINALITY);
  }

  static boolean isIn(SqlNode expression) {
    return SyntaxTrees.callsIn(expression).anyMatch(SetFunctions::isCall);
  }

  /** Empty if the function gives no set. */
  static List<Column> columnsOf(String name, List<SqlNode> arguments, SqlParserPos at) {
    return switch (name) {
      case "generate_series" -> List.of(new Column("", Calls.function(SERIES, at, arguments)));
      case "generate_subscripts" ->
          List.of(
              new Column(
                  "",
                  Calls.function(
                      SERIES,
                      at,
                      List.of(
                          SqlLiteral.createExactNumeric("1", at),
                          Calls.function("array_length", at, arguments)))));
      case "unnest" ->
          arguments.stream()
              .map(array -> new Column(arguments.size() > 1 ? name : "", unnest(array)))
              .toList();
      case "regexp_matches" ->
          List.of(
              new Column("", asTexts(unnest(Calls.function("$regexp_matches", at, arguments)))));
      default ->
          OF_ARRAYS.getOrDefault(name, List.of()).stream()
              .map(
                  output ->
                      new Column(
                          output.name,
                          unnest(
                              Calls.function(
                                  output.arrayFunction,
                                  at,
                                  arguments.stream().map(SyntaxTrees::copy).toList()))))
              .toList();
    };
  }

  private static SqlNode unnest(SqlNode array) {
    return Calls.function(UNNEST, array.getParserPosition(), List.of(array));
  }

  /** No array holds arrays, so each match's groups come as the text of theirs. */
  private static SqlNode asTexts(SqlNode text) {
    SqlParserPos at = text.getParserPosition();
    SqlTypeNameSpec texts =
        new SqlCollectionTypeNameSpec(
            new SqlBasicTypeNameSpec(SqlTypeName.VARCHAR, at), SqlTypeName.ARRAY, at);
    return SqlStdOperatorTable.CAST.createCall(at, text, new SqlDataTypeSpec(texts, at));
  }
}
