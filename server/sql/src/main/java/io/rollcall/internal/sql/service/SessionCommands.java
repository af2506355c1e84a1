package io.rollcall.internal.sql.service;

import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.catalog.Settings;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Setting;
import io.rollcall.internal.sql.command.Command;
import io.rollcall.internal.sql.grammar.ParseException;
import io.rollcall.internal.sql.parse.Tokens;
import io.rollcall.internal.sql.schema.Places;
import io.rollcall.internal.sql.text.Positions;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** The statements that change or show a connection's settings and its schema. */
final class SessionCommands {
  private static final String SEARCH_PATH = "search_path";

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
    if (tokens.take("RESET", "ALL")) {
      return Command.doing(
          in -> Arrays.stream(Setting.values()).forEach(setting -> in.session().reset(setting)));
    }
    if (tokens.take("RESET")) {
      return reset(name(tokens));
    }
    if (tokens.take("SHOW", "ALL")) {
      return Command.listing(
          List.of("name", "setting", "description"),
          in ->
              Arrays.stream(Setting.values())
                  .map(
                      each ->
                          List.of(
                              each.key(), in.session().settings().get(each), each.description()))
                  .toList());
    }
    return tokens.take("SHOW") ? show(tokens) : null;
  }

  private static Command set(Tokens tokens) throws ParseException {
    if (tokens.sees("LOCAL") || tokens.sees("TRANSACTION") || tokens.sees("ROLE")) {
      throw tokens.error(ErrorCode.UNSUPPORTED, "Rollcall does not support SET " + tokens.peek(1));
    }
    tokens.take("SESSION");
    boolean zone = tokens.sees("TIME", "ZONE");
    String name = name(tokens);
    if (!zone && !tokens.take("TO")) {
      tokens.expect("=");
    }
    if (zone && tokens.sees("INTERVAL")) {
      throw tokens.error(
          ErrorCode.UNSUPPORTED,
          "Write the zone's name or its hours east of UTC in place of the INTERVAL");
    }
    if (tokens.take("DEFAULT") || (zone && tokens.take("LOCAL"))) {
      return reset(name);
    }
    String value = value(tokens);
    if (name.equalsIgnoreCase(SEARCH_PATH)) {
      if (tokens.sees(",")) {
        throw tokens.error(
            ErrorCode.UNSUPPORTED, "Rollcall looks in one schema, so a search_path ends");
      }
      return use(List.of(value));
    }
    return Command.doing(in -> in.session().change(name, value));
  }

  private static Command reset(String name) {
    return Command.doing(
        in -> {
          if (name.equalsIgnoreCase(SEARCH_PATH)) {
            in.session().use(SchemaName.DEFAULT);
          } else {
            in.session().reset(Settings.named(name));
          }
        });
  }

  private static String name(Tokens tokens) throws ParseException {
    return tokens.take("TIME", "ZONE") ? Setting.TIME_ZONE.key() : tokens.name();
  }

  private static Command use(List<String> place) {
    return Command.doing(
        in -> in.session().use(new Places(in.visible()).place(place, in.session().path())));
  }

  private static Command show(Tokens tokens) throws ParseException {
    SqlParserPos position = tokens.position();
    String name = name(tokens);
    if (name.equalsIgnoreCase(SEARCH_PATH)) {
      return Command.listing(
          List.of(SEARCH_PATH), in -> List.of(List.of(in.session().path().schema())));
    }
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
