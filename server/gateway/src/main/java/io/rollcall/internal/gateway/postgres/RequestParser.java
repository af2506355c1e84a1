package io.rollcall.internal.gateway.postgres;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Interval;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.sql.text.Lexeme;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Parses the statements that concern the session, and tells all others by their first words. */
final class RequestParser {
  private static final Set<String> QUERY_STARTS = Set.of("SELECT", "WITH", "VALUES", "TABLE", "(");
  private static final Set<String> NAME_THEIR_OBJECT = Set.of("CREATE", "DROP", "ALTER");

  private final Script.Piece piece;
  private final Words words;

  private RequestParser(Script.Piece piece) {
    this.piece = piece;
    words = new Words(piece.text());
  }

  static Request parse(Script.Piece piece) {
    RequestParser parser = new RequestParser(piece);
    Request request = parser.request();
    if (request.sql() == null) {
      parser.words.expectEnd();
    }
    return request;
  }

  private Request request() {
    String first = words.next().text().toUpperCase(Locale.ROOT);
    return switch (first) {
      case "" -> new Request.Empty();
      case "BEGIN", "START" -> begin(first.equals("BEGIN") ? "BEGIN" : "START TRANSACTION");
      case "COMMIT", "END" -> end(true);
      case "ROLLBACK", "ABORT" -> end(false);
      case "SAVEPOINT" -> named("SAVEPOINT", (session, name) -> session.transaction.save(name));
      case "RELEASE" -> {
        words.take("SAVEPOINT");
        yield named("RELEASE", (session, name) -> session.transaction.release(name));
      }
      case "SET" -> set();
      case "RESET" ->
          words.take("ALL")
              ? Request.Control.of("RESET", session -> session.transaction.resetAll())
              : setting("RESET", settingName(), null, false);
      case "SHOW" -> show();
      case "DISCARD" -> discard();
      case "DEALLOCATE" -> {
        words.take("PREPARE");
        yield remove("DEALLOCATE", session -> session.statements);
      }
      case "CLOSE" -> remove("CLOSE CURSOR", session -> session.portals);
      case "UNLISTEN" -> {
        words.next();
        yield Request.Control.of("UNLISTEN", session -> {});
      }
      case "DECLARE" -> declare();
      case "FETCH", "MOVE" -> fetch(first.equals("MOVE"));
      case "COPY" -> copy();
      default -> new Request.Sql(piece, tag(first));
    };
  }

  private String tag(String first) {
    if (NAME_THEIR_OBJECT.contains(first)) {
      int object = words.sees("OR") ? 2 : 0;
      return first + " " + words.peek(object).text().toUpperCase(Locale.ROOT);
    }
    return QUERY_STARTS.contains(first) ? Request.Sql.QUERY : first;
  }

  private Request named(String tag, BiConsumer<ClientSession, String> action) {
    String name = words.name();
    return Request.Control.of(tag, session -> action.accept(session, name));
  }

  private Request begin(String tag) {
    words.takeAny("WORK", "TRANSACTION");
    Map<String, String> modes = transactionModes("transaction_");
    return Request.Control.of(tag, session -> session.transaction.begin(modes));
  }

  private Map<String, String> transactionModes(String prefix) {
    Map<String, String> modes = new LinkedHashMap<>();
    while (!words.atEnd()) {
      if (words.take("ISOLATION", "LEVEL")) {
        modes.put(
            prefix + "isolation",
            words.take("SERIALIZABLE") ? "serializable" : words.name() + " " + words.name());
      } else if (words.take("READ", "ONLY")) {
        modes.put(prefix + "read_only", "on");
      } else if (words.take("READ", "WRITE")) {
        modes.put(prefix + "read_only", "off");
      } else if (!words.takeAny(",", "DEFERRABLE") && !words.take("NOT", "DEFERRABLE")) {
        throw words.expected("a mode of a transaction");
      }
    }
    return modes;
  }

  private Request end(boolean commits) {
    words.takeAny("WORK", "TRANSACTION");
    if (!commits && words.take("TO")) {
      words.take("SAVEPOINT");
      String name = words.name();
      return new Request.Control(session -> session.transaction.rollBackTo(name), true);
    }
    boolean chains = !words.take("AND", "NO", "CHAIN") && words.take("AND", "CHAIN");
    return new Request.Control(session -> session.transaction.end(commits, chains), true);
  }

  private Request set() {
    boolean lasting = words.take("SESSION", "CHARACTERISTICS", "AS");
    if (words.take("TRANSACTION")) {
      Map<String, String> modes =
          transactionModes(lasting ? "default_transaction_" : "transaction_");
      return Request.Control.of(
          "SET", session -> modes.forEach((name, value) -> session.set(name, value, !lasting)));
    }
    boolean local = words.take("LOCAL");
    if (!words.sees("SESSION", "AUTHORIZATION")) {
      words.take("SESSION");
    }
    String name =
        words.take("SCHEMA")
            ? "search_path"
            : words.take("NAMES") ? "client_encoding" : settingName();
    words.takeAny("TO", "=");
    if (words.takeAny("DEFAULT", "LOCAL")) {
      return setting("SET", name, null, local);
    }
    List<String> values = new ArrayList<>();
    do {
      values.add(
          name.equals("timezone") && words.take("INTERVAL") ? zoneOfInterval() : words.value());
    } while (words.take(","));
    return setting("SET", name, String.join(", ", values), local);
  }

  /** As in INTERVAL '+02:00' HOUR TO MINUTE, which counts eastwards as a number of hours does. */
  private String zoneOfInterval() {
    double hours = Interval.parse(words.value()).span() / 3_600_000.0;
    words.take("HOUR", "TO", "MINUTE");
    return BigDecimal.valueOf(hours).stripTrailingZeros().toPlainString();
  }

  private static Request setting(String tag, String name, @Nullable String value, boolean local) {
    return Request.Control.of(tag, session -> session.set(name, value, local));
  }

  private String settingName() {
    if (words.take("TIME", "ZONE")) {
      return "timezone";
    }
    if (words.take("TRANSACTION", "ISOLATION", "LEVEL")) {
      return "transaction_isolation";
    }
    if (words.take("SESSION", "AUTHORIZATION")) {
      return "session_authorization";
    }
    String name = words.name();
    return words.take(".") ? name + "." + words.name() : name;
  }

  /** Rollcall's own forms, such as SHOW TABLES, go to the SQL service. */
  private Request show() {
    if (words.take("ALL") && words.atEnd()) {
      return new Request.Sql(
          Script.Piece.of(
              "SELECT name, setting, short_desc AS description FROM pg_settings ORDER BY lower(name)"),
          "SHOW");
    }
    String name = words.peek(0).kind() == Lexeme.Kind.END ? "" : settingName();
    if (!words.atEnd() || !SessionParameters.exists(name)) {
      return new Request.Sql(piece, "SHOW");
    }
    String sql =
        "SELECT current_setting('%s') AS \"%s\""
            .formatted(
                name.replace("'", "''"), SessionParameters.spelling(name).replace("\"", "\"\""));
    return new Request.Sql(Script.Piece.of(sql), "SHOW");
  }

  private Request discard() {
    if (words.takeAny("PLANS", "SEQUENCES", "TEMP", "TEMPORARY")) {
      return Request.Control.of("DISCARD", session -> {});
    }
    words.expect("ALL");
    return Request.Control.of(
        "DISCARD ALL",
        session -> {
          session.portals.removeIf(portal -> true);
          session.statements.removeIf(statement -> true);
          session.transaction.resetAll();
        });
  }

  private Request remove(String tag, Function<ClientSession, Named<?>> kind) {
    if (words.take("ALL")) {
      return Request.Control.of(
          tag + " ALL", session -> kind.apply(session).removeIf(each -> true));
    }
    return named(
        tag,
        (session, name) -> {
          kind.apply(session).get(name);
          kind.apply(session).remove(name);
        });
  }

  private Request declare() {
    String name = words.name();
    boolean binary = false;
    while (!words.take("CURSOR")) {
      if (words.take("BINARY")) {
        binary = true;
      } else if (words.sees("SCROLL")) {
        throw onlyForwards();
      } else if (!words.takeAny("INSENSITIVE", "ASENSITIVE") && !words.take("NO", "SCROLL")) {
        throw words.expected("CURSOR");
      }
    }
    boolean held = !words.take("WITHOUT", "HOLD") && words.take("WITH", "HOLD");
    words.expect("FOR");
    return new Request.Declare(
        name, binary, held, query(words.peek(0), piece.end() - piece.start()));
  }

  private Request fetch(boolean moves) {
    if (words.takeAny("PRIOR", "FIRST", "LAST", "ABSOLUTE", "RELATIVE", "BACKWARD", "-")) {
      throw onlyForwards();
    }
    words.takeAny("NEXT", "FORWARD");
    long count = 1;
    if (words.take("ALL")) {
      count = Long.MAX_VALUE;
    } else if (words.peek(0).text().matches("[0-9]{1,18}")) {
      count = Long.parseLong(words.next().text());
    }
    if (count == 0 && !moves) {
      throw onlyForwards();
    }
    words.takeAny("FROM", "IN");
    return new Request.Fetch(words.name(), count, moves);
  }

  private Request copy() {
    Script.Piece query;
    if (words.take("(")) {
      Lexeme first = words.peek(0);
      query = query(first, passBrackets().start());
    } else {
      int start = words.peek(0).start();
      while (!words.atEnd() && !words.sees("(") && !words.sees("TO") && !words.sees("FROM")) {
        words.next();
      }
      String table = piece.part(start, words.peek(0).start()).text();
      String columns =
          words.sees("(") ? piece.part(words.next().end(), passBrackets().start()).text() : "*";
      query = Script.Piece.of("SELECT " + columns + " FROM " + table);
    }
    if (!words.take("TO", "STDOUT")) {
      throw ErrorCode.UNSUPPORTED.error(
          "Rollcall supports only COPY ... TO STDOUT, which psql's \\copy ... TO sends.");
    }
    return new Request.Copy(query, CopyFormat.parse(words));
  }

  /** Gives the bracket that closes the one just passed. */
  private Lexeme passBrackets() {
    for (int depth = 1; !words.atEnd(); ) {
      Lexeme next = words.next();
      depth += next.is("(") ? 1 : next.is(")") ? -1 : 0;
      if (depth == 0) {
        return next;
      }
    }
    throw words.expected("')'");
  }

  private Script.Piece query(Lexeme first, int end) {
    if (!QUERY_STARTS.contains(first.text().toUpperCase(Locale.ROOT))) {
      throw ErrorCode.SYNTAX.error(
          "Syntax error: expected a query but found '%.40s'.", first.text());
    }
    return piece.part(first.start(), end);
  }

  private static RollcallException onlyForwards() {
    return ErrorCode.UNSUPPORTED.error("Rollcall's cursors only move forwards.");
  }
}
