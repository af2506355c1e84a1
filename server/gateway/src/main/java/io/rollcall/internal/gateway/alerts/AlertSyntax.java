package io.rollcall.internal.gateway.alerts;

import io.rollcall.internal.catalog.Alert;
import io.rollcall.internal.catalog.KeptQuery;
import io.rollcall.internal.catalog.SaveMode;
import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.catalog.time.Periods;
import io.rollcall.internal.gateway.schedules.PauseCommand;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.command.Command;
import io.rollcall.internal.sql.grammar.ParseException;
import io.rollcall.internal.sql.parse.Syntax;
import io.rollcall.internal.sql.parse.TableReferences;
import io.rollcall.internal.sql.parse.Tokens;
import io.rollcall.internal.sql.schema.Changes;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.jspecify.annotations.Nullable;

/** Reads the statements about alerts. */
record AlertSyntax(AlertChanges changes) implements Syntax<Command> {
  private static final List<String> CLAUSES = List.of("EVERY", "FOR", "WHEN", "CAPTURE", "NOTIFY");

  @Override
  public @Nullable Command parse(Tokens tokens) throws ParseException {
    if (tokens.take("CREATE", "OR", "REPLACE", "ALERT")) {
      return create(tokens, SaveMode.OVERWRITE);
    }
    if (tokens.take("CREATE", "ALERT")) {
      return create(
          tokens, tokens.take("IF", "NOT", "EXISTS") ? SaveMode.IGNORE : SaveMode.ERROR_IF_EXISTS);
    }
    if (tokens.take("ALTER", "ALERT")) {
      String name = tokens.name();
      boolean pausing = PauseCommand.pauses(tokens);
      return Command.doing(context -> changes.pause(name, pausing, context.session()));
    }
    if (tokens.take("DROP", "ALERT")) {
      boolean ifExists = tokens.take("IF", "EXISTS");
      String name = tokens.name();
      return Command.doing(context -> changes.drop(name, ifExists, context));
    }
    if (tokens.take("SHOW", "CREATE", "ALERT")) {
      String name = tokens.name();
      return Command.listing(
          List.of("create_statement"),
          context -> List.of(List.of(changes.text(name, context.session()))));
    }
    return null;
  }

  private Command create(Tokens tokens, SaveMode mode) throws ParseException {
    Clauses clauses = new Clauses(tokens);
    return Command.doing(context -> changes.create(clauses.alert(context), mode, context));
  }

  /** What follows CREATE ALERT. The clauses come in any order, each once. */
  private static final class Clauses {
    private final Tokens tokens;
    private final String name;
    private final Set<String> seen = new HashSet<>();
    private Duration every = Duration.ZERO;
    private Duration hold = Duration.ZERO;
    private @Nullable Duration keep;
    private String condition = "";
    private String capture = "";
    private @Nullable SqlIdentifier into;
    private @Nullable String target;

    Clauses(Tokens tokens) throws ParseException {
      this.tokens = tokens;
      name = tokens.name();
      while (!tokens.atEnd()) {
        String clause = tokens.peek(1);
        if (!CLAUSES.contains(clause)) {
          throw tokens.expected("EVERY, FOR, WHEN, CAPTURE or NOTIFY");
        }
        if (!seen.add(clause)) {
          throw tokens.error(ErrorCode.SYNTAX, clause + " is given a second time");
        }
        tokens.expect(clause);
        read(clause);
      }
      for (String needed : List.of("EVERY", "WHEN")) {
        if (!seen.contains(needed)) {
          throw tokens.expected(needed);
        }
      }
    }

    Alert alert(Command.Context context) {
      SchemaName path = context.session().path();
      Alert.Capture evidence = null;
      if (into != null) {
        TableName table =
            new Changes(context.catalog(), context.visible(), path, context.execution())
                .newName(TableReferences.qualify(into, path));
        evidence = new Alert.Capture(KeptQuery.of(capture, path, context.execution()), table, keep);
      }
      return new Alert(
          Store.newId(),
          name,
          every,
          hold,
          KeptQuery.of(condition, path, context.execution()),
          evidence,
          target);
    }

    private void read(String clause) throws ParseException {
      switch (clause) {
        case "EVERY" -> every = period(clause);
        case "FOR" -> hold = period(clause);
        case "WHEN" -> condition = query();
        case "CAPTURE" -> {
          capture = query();
          tokens.expect("INTO");
          into = tokens.tableName();
          keep = tokens.take("KEEP") ? period("KEEP") : keep;
        }
        default -> {
          if (tokens.seesText()) {
            throw tokens.error(
                ErrorCode.SYNTAX,
                "NOTIFY takes no address, only the name of a [notify.NAME] in the configuration,");
          }
          target = tokens.word();
        }
      }
    }

    private Duration period(String clause) throws ParseException {
      tokens.take("INTERVAL");
      return Periods.parse(clause, tokens.text());
    }

    private String query() throws ParseException {
      tokens.expect("(");
      String text = tokens.writtenQuery("An alert").text();
      tokens.expect(")");
      return text;
    }
  }
}
