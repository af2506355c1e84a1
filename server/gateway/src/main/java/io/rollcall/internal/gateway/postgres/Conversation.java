package io.rollcall.internal.gateway.postgres;

import io.rollcall.internal.gateway.connections.Failures;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.sql.ResultColumn;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The simple and the extended query protocol, once a client has logged in. */
final class Conversation implements ClientSocket.Listener {
  private final ClientSession session;
  private final ClientSocket socket;
  private final Replies replies;

  /** After an error in an extended query, until the client's next Sync. */
  private boolean skipping;

  /** The statement that a failure would be about. */
  private @Nullable PreparedRequest current;

  Conversation(ClientSession session, ClientSocket socket) {
    this.session = session;
    this.socket = socket;
    replies = session.replies;
  }

  @Override
  public void received(ClientMessage message) {
    if (message.type == 'X') {
      socket.close();
    } else if (message.type == 'p') {
      throw ErrorCode.PROTOCOL_VIOLATION.error(
          "The client sent a password after it had logged in.");
    } else if (message.type == 'S') {
      skipping = false;
      ready();
    } else if (!skipping) {
      boolean standsAlone = message.type == 'Q' || message.type == 'F';
      try {
        session.systemCatalog.during(() -> handle(message));
      } catch (RuntimeException | VirtualMachineError e) {
        fail(Failures.report(e));
        skipping = !standsAlone;
      }
      current = null;
      if (standsAlone) {
        ready();
      }
    }
  }

  void ready() {
    char status = session.transaction.endRound();
    session.parameters.reportChanges();
    replies.ready(status);
  }

  private void handle(ClientMessage message) {
    switch (message.type) {
      case 'Q' -> query(message);
      case 'P' -> parse(message);
      case 'B' -> bind(message);
      case 'D' -> describe(message);
      case 'E' -> execute(message);
      case 'C' -> close(message);
      case 'H' -> replies.flush();
      case 'F' ->
          throw ErrorCode.UNSUPPORTED.error(
              "Rollcall does not support calls of functions by OID, nor large objects.");
      default -> {} // what is left of a COPY FROM that was refused
    }
  }

  private void query(ClientMessage message) {
    Script script = new Script(message.text());
    message.end();
    session.statements.remove("");
    session.portals.remove("");
    Script.Piece piece = script.next();
    if (piece == null) {
      replies.emptyQuery();
    }
    for (; piece != null && socket.isOpen(); piece = script.next()) {
      current = null;
      PreparedRequest statement = new PreparedRequest(piece, List.of());
      current = statement;
      statement.refuseParameters();
      session.transaction.admit(statement.request());
      Portal portal = new Portal(session, statement, List.of(), Formats.TEXT, 0);
      try {
        portal.execute(0, true);
      } finally {
        portal.close();
      }
    }
  }

  private void parse(ClientMessage message) {
    String name = message.text();
    Script script = new Script(message.text());
    List<Integer> types = new ArrayList<>();
    for (int left = message.int16(); left > 0; left--) {
      types.add(message.int32());
    }
    message.end();
    if (name.isEmpty()) {
      session.statements.remove(name);
    }
    PreparedRequest statement = new PreparedRequest(script.only(), types);
    current = statement;
    session.transaction.admit(statement.request());
    statement.inferParameters(session);
    session.statements.put(name, statement);
    replies.parsed();
  }

  private void bind(ClientMessage message) {
    String name = message.text();
    PreparedRequest statement = session.statements.get(message.text());
    Formats given = Formats.read(message);
    List<@Nullable ByteBuffer> values = new ArrayList<>();
    for (int left = message.int16(); left > 0; left--) {
      values.add(message.value());
    }
    Formats wanted = Formats.read(message);
    message.end();
    session.transaction.admit(statement.request());
    session.portals.put(
        name,
        new Portal(session, statement, statement.bind(values, given), wanted, 2L * message.size()));
    replies.bound();
  }

  private void describe(ClientMessage message) {
    boolean ofStatement = isAboutStatement(message);
    String name = message.text();
    message.end();
    if (ofStatement) {
      PreparedRequest statement = session.statements.get(name);
      current = statement;
      List<ResultColumn> columns = statement.describe(session);
      replies.parameterTypes(statement.parameterOids());
      replies.rowDescription(columns, Formats.TEXT);
    } else {
      portal(name).describe();
    }
  }

  private void execute(ClientMessage message) {
    String name = message.text();
    int maxRows = message.int32();
    message.end();
    portal(name).execute(Math.max(0, maxRows), false);
  }

  private void close(ClientMessage message) {
    Named<?> kind = isAboutStatement(message) ? session.statements : session.portals;
    kind.remove(message.text());
    message.end();
    replies.closed();
  }

  private Portal portal(String name) {
    Portal portal = session.portals.get(name);
    current = portal.statement();
    session.transaction.admit(portal.statement().request());
    return portal;
  }

  private static boolean isAboutStatement(ClientMessage message) {
    char kind = message.character();
    if (kind != 'S' && kind != 'P') {
      throw ErrorCode.PROTOCOL_VIOLATION.error(
          "The message '%s' is about neither a statement nor a portal.", message.type);
    }
    return kind == 'S';
  }

  private void fail(RollcallException failure) {
    if (failure.code() == ErrorCode.CONNECTION_GONE) {
      throw failure;
    }
    Respelled.Located located =
        current == null
            ? new Respelled.Located(failure.getMessage(), 0)
            : current.locate(failure.getMessage());
    replies.error(
        failure.code().sqlState(),
        located.sentence() + session.transaction.fail(),
        located.position());
  }
}
