package io.rollcall.internal.sql.translate;

import static io.rollcall.internal.executor.expression.Declaration.listed;

import io.rollcall.internal.executor.expression.Declaration;
import java.util.List;

/** The descriptions of the other functions whose types Calcite works out. */
final class CalciteFunctions {
  static final List<Declaration> DECLARED =
      List.of(
          listed("contains_substr('Abc', 'a')", "Whether the text holds the other, in any case"),
          listed("from_base64('YQ==')", "The bytes that the Base64 text spells"),
          listed("to_base64('a')", "The text or bytes in Base64"),
          listed("json_exists('{\"a\":1}', '$.a')", "Whether the JSON text has that path"),
          listed("json_query('{\"a\":[1]}', '$.a')", "The object or array at a path of JSON text"),
          listed("json_value('{\"a\":1}', '$.a')", "The scalar at a path of JSON text"),
          listed("node_label('web-1', 'version')", "A node's label, or NULL"),
          listed("version()", "The product and its version"),
          listed(
              "cume_dist() OVER (ORDER BY x)",
              "Window: the share of rows up to the row and its peers"),
          listed("dense_rank() OVER (ORDER BY x)", "Window: the rank, without gaps"),
          listed("first_value(x) OVER (ORDER BY x)", "Window: the first value of the frame"),
          listed("lag(x, 1) OVER (ORDER BY x)", "Window: the value of an earlier row"),
          listed("last_value(x) OVER (ORDER BY x)", "Window: the last value of the frame"),
          listed("lead(x, 1) OVER (ORDER BY x)", "Window: the value of a later row"),
          listed("nth_value(x, 1) OVER (ORDER BY x)", "Window: the value of the frame's nth row"),
          listed("ntile(4) OVER (ORDER BY x)", "Window: which of n equal parts holds the row"),
          listed("percent_rank() OVER (ORDER BY x)", "Window: the rank, from 0 to 1"),
          listed("rank() OVER (ORDER BY x)", "Window: the rank, with gaps after ties"),
          listed("row_number() OVER (ORDER BY x)", "Window: the row's number, from 1"));

  private CalciteFunctions() {}
}
