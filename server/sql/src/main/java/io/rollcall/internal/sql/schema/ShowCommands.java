package io.rollcall.internal.sql.schema;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.command.Command;
import io.rollcall.internal.sql.grammar.ParseException;
import io.rollcall.internal.sql.parse.Tokens;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.sql.SqlIdentifier;
import org.jspecify.annotations.Nullable;

/** The statements that list what the catalog holds. */
public final class ShowCommands {
  private static final Set<String> DESCRIBE = Set.of("DESCRIBE", "DESC", "EXPLAIN");

  private ShowCommands() {}

  public static @Nullable Command parse(Tokens tokens) throws ParseException {
    if (DESCRIBE.contains(tokens.peek(1)) && endsInName(tokens)) {
      tokens.word();
      tokens.take("TABLE");
      SqlIdentifier table = tokens.tableName();
      return listing(show -> show.columns(table), "column_name", "data_type", "remarks");
    }
    if (tokens.take("SHOW", "CREATE", "TABLE") || tokens.take("SHOW", "CREATE", "VIEW")) {
      SqlIdentifier table = tokens.tableName();
      return listing(show -> show.createStatement(table), "create_statement");
    }
    if (tokens.take("SHOW", "CATALOGS")) {
      if (!place(tokens).isEmpty()) {
        throw ErrorCode.SYNTAX.error("SHOW CATALOGS takes no FROM.");
      }
      NameLike like = like(tokens);
      return listing(show -> show.catalogs(like), "catalog_name");
    }
    boolean tables = tokens.take("SHOW", "TABLES");
    if (!tables && !tokens.take("SHOW", "SCHEMAS")) {
      return null;
    }
    List<String> place = place(tokens);
    NameLike like = like(tokens);
    return tables
        ? listing(show -> show.tables(place, like), "table_schema", "table_name")
        : listing(show -> show.schemas(place, like), "schema_name");
  }

  /** Whether a table's name is all that follows the first word, and no query. */
  private static boolean endsInName(Tokens tokens) {
    int last = tokens.peek(2).equals("TABLE") ? 3 : 2;
    while (tokens.peek(last + 1).equals(".")) {
      last += 2;
    }
    return tokens.peek(last + 1).matches(";?");
  }

  private static Command listing(Function<Show, List<List<String>>> rows, String... labels) {
    return Command.listing(
        List.of(labels), in -> rows.apply(new Show(in.visible(), in.session().path())));
  }

  private static List<String> place(Tokens tokens) throws ParseException {
    return tokens.take("FROM") || tokens.take("IN") ? tokens.tableName().names : List.of();
  }

  private static NameLike like(Tokens tokens) throws ParseException {
    return new NameLike(tokens.take("LIKE") ? tokens.text() : null);
  }
}
