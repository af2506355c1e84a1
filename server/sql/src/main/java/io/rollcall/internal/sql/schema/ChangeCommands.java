package io.rollcall.internal.sql.schema;

import io.rollcall.internal.catalog.SaveMode;
import io.rollcall.internal.sql.command.Command;
import io.rollcall.internal.sql.grammar.ParseException;
import io.rollcall.internal.sql.parse.Tokens;
import java.util.List;
import java.util.function.Consumer;
import org.apache.calcite.sql.SqlIdentifier;
import org.jspecify.annotations.Nullable;

/** The statements that create, drop and rename schemas and views, and drop and rename tables. */
public final class ChangeCommands {
  private ChangeCommands() {}

  public static @Nullable Command parse(Tokens tokens) throws ParseException {
    if (tokens.take("CREATE", "SCHEMA")) {
      boolean ifAbsent = tokens.take("IF", "NOT", "EXISTS");
      SqlIdentifier name = tokens.tableName();
      return changing(changes -> changes.createSchema(name, ifAbsent));
    }
    if (tokens.take("DROP", "SCHEMA")) {
      Changes.Existing schema = existing(tokens);
      boolean cascade = !tokens.take("RESTRICT") && tokens.take("CASCADE");
      return changing(changes -> changes.dropSchema(schema, cascade));
    }
    if (tokens.take("CREATE", "OR", "REPLACE", "VIEW")) {
      return createView(tokens, SaveMode.OVERWRITE);
    }
    if (tokens.take("CREATE", "VIEW")) {
      return createView(
          tokens, tokens.take("IF", "NOT", "EXISTS") ? SaveMode.IGNORE : SaveMode.ERROR_IF_EXISTS);
    }
    boolean view = tokens.peek(2).equals("VIEW");
    if (tokens.take("DROP", view ? "VIEW" : "TABLE")) {
      Changes.Existing entry = existing(tokens);
      return changing(changes -> changes.drop(entry, view));
    }
    if (tokens.take("ALTER", view ? "VIEW" : "TABLE")) {
      Changes.Existing entry = existing(tokens);
      tokens.expect("RENAME", "TO");
      SqlIdentifier target = tokens.tableName();
      return changing(changes -> changes.rename(entry, target, view));
    }
    return null;
  }

  private static Command createView(Tokens tokens, SaveMode mode) throws ParseException {
    SqlIdentifier name = tokens.tableName();
    List<String> columns = tokens.sees("(") ? tokens.names() : List.of();
    tokens.expect("AS");
    Tokens.WrittenQuery query = tokens.writtenQuery("A view");
    return changing(changes -> changes.createView(name, columns, query, mode));
  }

  private static Changes.Existing existing(Tokens tokens) throws ParseException {
    boolean ifExists = tokens.take("IF", "EXISTS");
    return new Changes.Existing(tokens.tableName(), ifExists);
  }

  private static Command changing(Consumer<Changes> change) {
    return Command.doing(
        in -> {
          in.session().checkMayWrite();
          change.accept(
              new Changes(in.catalog(), in.visible(), in.session().path(), in.execution()));
        });
  }
}
