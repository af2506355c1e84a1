package io.rollcall.internal.sql.parse;

import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.sql.grammar.ParseException;
import io.rollcall.internal.sql.grammar.TypeWords;
import io.rollcall.internal.sql.text.Positions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.sql.parser.SqlParserPos;

/** A column's definition. Types go by the names that PostgreSQL, MySQL and Hive give them. */
final class ColumnSyntax {
  private static final Set<String> CONSTRAINTS =
      Set.of(
          "NOT",
          "PRIMARY",
          "UNIQUE",
          "DEFAULT",
          "REFERENCES",
          "CHECK",
          "AUTO_INCREMENT",
          "GENERATED");

  private ColumnSyntax() {}

  static List<Column> list(Tokens tokens) throws ParseException {
    List<Column> columns = new ArrayList<>();
    tokens.expect("(");
    do {
      if (tokens.sees("PRIMARY", "KEY")
          || tokens.sees("FOREIGN", "KEY")
          || tokens.sees("UNIQUE")
          || tokens.sees("CHECK", "(")) {
        throw constraint(tokens);
      }
      columns.add(after(tokens.name(), tokens));
    } while (tokens.take(","));
    tokens.expect(")");
    return columns;
  }

  static Column after(String name, Tokens tokens) throws ParseException {
    if (tokens.sees(",") || tokens.sees(")")) {
      throw tokens.error(
          ErrorCode.SYNTAX,
          "Column '"
              + name
              + "' needs a type; with AS, leave out the list and name the columns in the query");
    }
    DataType type = type(tokens);
    tokens.take("NULL");
    if (CONSTRAINTS.contains(tokens.peek(1))) {
      throw constraint(tokens);
    }
    return new Column(name, type, tokens.take("COMMENT") ? tokens.text() : "");
  }

  private static RollcallException constraint(Tokens tokens) {
    return tokens.error(
        ErrorCode.UNSUPPORTED, "Stored tables have no constraints or defaults; leave out the one");
  }

  private static DataType type(Tokens tokens) throws ParseException {
    SqlParserPos position = tokens.position();
    String name = tokens.word().toUpperCase(Locale.ROOT);
    tokens.take(name.equals("DOUBLE") ? "PRECISION" : "VARYING");
    List<Integer> sizes = new ArrayList<>();
    if (tokens.take("(")) {
      do {
        sizes.add(tokens.number());
      } while (sizes.size() < 2 && tokens.take(","));
      tokens.expect(")");
    }
    if (!tokens.take("WITHOUT", "TIME", "ZONE") && tokens.take("WITH", "TIME", "ZONE")) {
      name += "TZ";
    }
    DataType type = TypeWords.find(name, sizes);
    if (type == null) {
      throw Positions.error(ErrorCode.UNSUPPORTED, "Rollcall has no type " + name, position);
    }
    return tokens.take("[", "]") || tokens.take("ARRAY") ? DataType.arrayOf(type) : type;
  }
}
