package io.rollcall.internal.sql.service;

import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.sql.command.Command;
import io.rollcall.internal.sql.grammar.ParseException;
import io.rollcall.internal.sql.parse.Tokens;
import io.rollcall.internal.sql.schema.Places;
import org.jspecify.annotations.Nullable;

/** The statements that act on the cluster and its sources. */
final class ClusterCommands {
  private ClusterCommands() {}

  static @Nullable Command parse(Tokens tokens) throws ParseException {
    if (tokens.take("KILL", "QUERY") || tokens.take("KILL")) {
      String statement = tokens.text();
      return Command.doing(in -> in.catalog().cluster().kill(statement, in.execution()));
    }
    if (tokens.take("FORGET", "NODE")) {
      String node = tokens.text();
      return Command.doing(
          in -> {
            in.session().rights().require(Rights.Role.ADMIN, "forget a node");
            in.catalog().cluster().forget(node);
          });
    }
    if (tokens.take("REFRESH", "CATALOG")) {
      String catalog = tokens.name();
      return Command.doing(
          in -> {
            in.session().rights().require(Rights.Role.WRITER, "refresh a catalog");
            in.catalog().refresh(new Places(in.visible()).catalog(catalog));
          });
    }
    return null;
  }
}
