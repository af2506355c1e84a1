package io.rollcall.internal.gateway.schedules;

import io.rollcall.internal.catalog.Definition;
import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.store.Job;
import io.rollcall.internal.catalog.write.Compactor;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.command.Command;
import io.rollcall.internal.sql.grammar.ParseException;
import io.rollcall.internal.sql.parse.Syntax;
import io.rollcall.internal.sql.parse.Tokens;
import io.rollcall.internal.sql.resolve.Resolver;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.jspecify.annotations.Nullable;

/** ALTER TABLE ... PAUSE and RESUME, which stop and start a table's runs and its retention. */
public record PauseCommand(Compactor compactor) implements Syntax<Command> {
  private static final Set<String> VERBS = Set.of("PAUSE", "RESUME");

  /** Reads PAUSE or RESUME, and gives whether it was PAUSE. */
  public static boolean pauses(Tokens tokens) {
    if (!VERBS.contains(tokens.peek(1))) {
      throw tokens.expected("PAUSE or RESUME");
    }
    return !tokens.take("RESUME") && tokens.take("PAUSE");
  }

  @Override
  public @Nullable Command parse(Tokens tokens) throws ParseException {
    if (!tokens.sees("ALTER", "TABLE")) {
      return null;
    }
    int afterName = 4;
    while (tokens.peek(afterName).equals(".")) {
      afterName += 2;
    }
    if (!VERBS.contains(tokens.peek(afterName))) {
      return null;
    }
    tokens.expect("ALTER", "TABLE");
    SqlIdentifier name = tokens.tableName();
    boolean pausing = pauses(tokens);
    return Command.doing(context -> run(name, pausing, context));
  }

  private void run(SqlIdentifier name, boolean pausing, Command.Context context) {
    context.session().checkMayWrite();
    Definition found = new Resolver(context.visible()).definition(name, context.session().path());
    String id =
        found instanceof TableDescriptor table && table.storage().timeline() != null
            ? table.id()
            : "";
    context
        .catalog()
        .store()
        .apply(
            store -> {
              Job job =
                  store
                      .jobs()
                      .find(id)
                      .orElseThrow(
                          () ->
                              ErrorCode.WRONG_OBJECT.error(
                                  "%s has no APPEND EVERY or KEEP to pause or resume.",
                                  found.name()));
              if (job.kind() == Job.Kind.HISTORY) {
                context
                    .session()
                    .rights()
                    .require(Rights.Role.ADMIN, "pause or resume the history");
              }
              store.jobs().put(job.withPaused(pausing));
            });
    compactor.lookSoonAt(id);
  }
}
