package io.rollcall.internal.sql.service;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Setting;
import io.rollcall.internal.sql.command.Command;
import io.rollcall.internal.sql.grammar.ParseException;
import io.rollcall.internal.sql.parse.Tokens;
import io.rollcall.internal.sql.schema.Places;
import io.rollcall.internal.sql.text.Positions;
import java.util.List;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** The statements that change or show a connection's settings and its schema. */
final class SessionCommands {
  private SessionCommands() {}

  static @Nullable Command parse(Tokens tokens) throws ParseException {
    if (tokens.take("USE")) {
      return use(tokens.tableName().names);
    }
    if (tokens.take("SET", "SCHEMA")) {
      return use(List.of(value(tokens)));
    }
    if (tokens.take("SET")) {
      return set(tokens);
    }
    return tokens.take("SHOW") ? show(tokens) : null;
  }

  private static Command use(List<String> place) {
    return Command.doing(
        in -> in.session().use(new Places(in.visible()).place(place, in.session().path())));
  }

  private static Command set(Tokens tokens) throws ParseException {
    String name = tokens.name();
    if (!tokens.take("TO")) {
      tokens.expect("=");
    }
    String value = value(tokens);
    return Command.doing(in -> in.session().set(name, value));
  }

  private static Command show(Tokens tokens) throws ParseException {
    SqlParserPos position = tokens.position();
    String name = tokens.name();
    if (tokens.sees("FROM") || tokens.sees("IN") || tokens.sees("LIKE")) {
      throw ErrorCode.SYNTAX.error(
          "SHOW %s takes no %s.", name, tokens.sees("LIKE") ? "LIKE" : "FROM");
    }
    Setting setting =
        Setting.find(name)
            .orElseThrow(
                () ->
                    Positions.error(
                        ErrorCode.UNKNOWN_NAME,
                        "SHOW takes CATALOGS, SCHEMAS, TABLES, CREATE or a setting, not '"
                            + name
                            + "'",
                        position));
    return Command.listing(
        List.of(setting.key()), in -> List.of(List.of(in.session().settings().get(setting))));
  }

  private static String value(Tokens tokens) throws ParseException {
    if (tokens.take("-")) {
      return "-" + tokens.value();
    }
    return tokens.seesText() || tokens.peek(1).matches("[0-9.]+") ? tokens.value() : tokens.word();
  }
}
