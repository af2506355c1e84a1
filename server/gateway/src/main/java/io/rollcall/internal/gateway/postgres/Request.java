package io.rollcall.internal.gateway.postgres;

import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a statement asks for. All but {@link Sql} are matters of this protocol's session. */
sealed interface Request {
  /** What of it goes to the SQL service, if anything does. */
  default Script.@Nullable Piece sql() {
    return null;
  }

  record Empty() implements Request {}

  /**
   * A statement of Rollcall's own.
   *
   * @param tag how its completion is announced, before any count
   */
  record Sql(Script.Piece sql, String tag) implements Request {
    static final String QUERY = "SELECT";

    private static final Set<String> WRITING =
        Set.of("INSERT", "CREATE", "DROP", "ALTER", "RENAME", "COMMENT", "BACKUP");

    /** Whether it may be started just to learn its columns. */
    boolean isQuery() {
      return tag.equals(QUERY);
    }

    boolean writes() {
      return WRITING.contains(tag.split(" ", 2)[0]);
    }
  }

  record Declare(String name, boolean binary, boolean held, Script.Piece sql) implements Request {}

  /** With MOVE, the rows are passed over. */
  record Fetch(String cursor, long count, boolean moves) implements Request {}

  record Copy(Script.Piece sql, CopyFormat format) implements Request {}

  /**
   * A change to the session.
   *
   * @param action gives the tag
   * @param recovers whether a transaction that has failed takes it
   */
  record Control(Function<ClientSession, String> action, boolean recovers) implements Request {
    static Control of(String tag, Consumer<ClientSession> action) {
      return new Control(
          session -> {
            action.accept(session);
            return tag;
          },
          false);
    }
  }
}
