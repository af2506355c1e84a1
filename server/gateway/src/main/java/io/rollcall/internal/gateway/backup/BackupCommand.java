package io.rollcall.internal.gateway.backup;

import io.rollcall.internal.catalog.EngineFactory;
import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.engines.files.Locations;
import io.rollcall.internal.sql.command.Command;
import io.rollcall.internal.sql.grammar.ParseException;
import io.rollcall.internal.sql.parse.Syntax;
import io.rollcall.internal.sql.parse.Tokens;
import org.jspecify.annotations.Nullable;

/** BACKUP TO. */
public record BackupCommand(EngineFactory.Context places) implements Syntax<Command> {
  @Override
  public @Nullable Command parse(Tokens tokens) throws ParseException {
    if (!tokens.take("BACKUP")) {
      return null;
    }
    tokens.expect("TO");
    String location = tokens.text();
    return Command.doing(
        context -> {
          context.session().rights().require(Rights.Role.ADMIN, "take a backup");
          Locations locations = new Locations(places);
          new Backup(
                  context.catalog(), locations, locations.forBackup(location), context.execution())
              .run();
        });
  }
}
