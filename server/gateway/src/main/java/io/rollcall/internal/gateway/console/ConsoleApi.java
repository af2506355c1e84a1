package io.rollcall.internal.gateway.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.gateway.connections.Caller;
import io.rollcall.internal.gateway.connections.ClientConnection;
import io.rollcall.internal.gateway.connections.Connections;
import io.rollcall.internal.gateway.connections.Cursor;
import io.rollcall.internal.gateway.connections.Failures;
import io.rollcall.internal.gateway.connections.Frame;
import io.rollcall.internal.gateway.connections.Query;
import io.rollcall.internal.gateway.port.Budgeted;
import io.rollcall.internal.gateway.port.Endpoint;
import io.rollcall.internal.gateway.port.Endpoint.Reply;
import io.rollcall.internal.gateway.port.TicketCookie;
import io.rollcall.internal.gateway.security.Login;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.wire.client.Expectation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The page's requests, in JSON. Each statement has a connection of its own. */
public final class ConsoleApi {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Connections connections;
  private final ConsoleLogins logins;
  private final MemoryBudget budget;
  private final Identity server;

  /** What the page is told of its server. */
  public record Identity(String id, String version, boolean tls) {}

  record Statement(@Nullable String sql, @Nullable Map<String, String> settings) {}

  record Password(@Nullable String user, @Nullable String password) {}

  record Session(@Nullable String user, String server, String version) {}

  private interface Action {
    Reply answer(byte[] request, Caller caller) throws IOException;
  }

  public ConsoleApi(
      Connections connections, ConsoleLogins logins, MemoryBudget budget, Identity server) {
    this.connections = connections;
    this.logins = logins;
    this.budget = budget;
    this.server = server;
  }

  /** By path. */
  public Map<String, Endpoint> endpoints() {
    return Map.of(
        "/console/api/session", endpoint((request, caller) -> session(caller)),
        "/console/api/login", endpoint(this::logIn),
        "/console/api/logout", endpoint((request, caller) -> logOut(caller)),
        "/console/api/sql", endpoint(this::run));
  }

  private Endpoint endpoint(Action action) {
    Endpoint answering =
        (request, caller) -> {
          try {
            return action.answer(request, caller);
          } catch (JacksonException e) {
            return failure(malformed());
          } catch (IOException | RuntimeException e) {
            return failure(Failures.report(e));
          }
        };
    return new Budgeted(answering, budget);
  }

  private Reply session(Caller caller) throws IOException {
    Rights rights = logins.rightsOf(caller.credentials());
    return reply(
        200, JSON.writeValueAsBytes(new Session(rights.user(), server.id(), server.version())));
  }

  private Reply logIn(byte[] request, Caller caller) throws IOException {
    Password given = JSON.readValue(request, Password.class);
    if (given == null || given.user() == null || given.password() == null) {
      throw malformed();
    }
    String ticket =
        logins.logIn(caller.credentials().with(new Login(given.user(), given.password())));
    return TicketCookie.setOn(done(), ticket, server.tls());
  }

  private Reply logOut(Caller caller) {
    logins.logOut(caller.credentials());
    return done();
  }

  private Reply run(byte[] request, Caller caller) throws IOException {
    Rights rights = logins.rightsOf(caller.credentials());
    Statement statement = JSON.readValue(request, Statement.class);
    if (statement == null || statement.sql() == null) {
      throw malformed();
    }
    Map<String, String> settings = requireNonNullElse(statement.settings(), Map.of());
    if (settings.values().stream().anyMatch(Objects::isNull)) {
      throw malformed();
    }
    String id = "console:" + UUID.randomUUID();
    ClientConnection connection = connections.open(id, rights, settings, false, caller);
    try (JsonAnswer answer = new JsonAnswer(JSON, connection.settings().zone(), budget)) {
      Query query =
          Query.single(
              statement.sql(), List.of(), Expectation.EXPECT_ANYTHING, JsonAnswer.MAX_ROWS + 1, 0);
      ClientConnection.Started<Boolean> started =
          connection.execute(0, query, 0, answer, caller, cursor -> {});
      Cursor cursor = started.cursor();
      Frame<Boolean> frame = started.frame();
      List<String> warnings = new ArrayList<>(frame.warnings());
      while (!frame.last() && !answer.isFull()) {
        frame = cursor.fetch(frame.offset() + frame.rows(), 0, answer, caller);
        warnings.addAll(frame.warnings());
      }
      long written = cursor.updateCounts().stream().mapToLong(Long::longValue).sum();
      return reply(
          200,
          answer.toBytes(
              cursor.columns(),
              Map.of(
                  "warnings", warnings, "written", written, "settings", settingsOf(connection))));
    } finally {
      connections.close(id);
    }
  }

  private static Map<String, String> settingsOf(ClientConnection connection) {
    Map<String, String> settings =
        new HashMap<>(Map.of("catalog", connection.catalog(), "schema", connection.schema()));
    connection.settings().changed().forEach((setting, value) -> settings.put(setting.key(), value));
    return settings;
  }

  private static RollcallException malformed() {
    return ErrorCode.INVALID_ARGUMENT.error("The request is not the JSON that the console sends.");
  }

  /** Without a challenge, or the browser would put its own dialog over the page's form. */
  private static Reply failure(RollcallException why) {
    ObjectNode reply = JSON.createObjectNode();
    String state = why.code().sqlState();
    reply.putObject("failure").put("state", state).put("message", why.getMessage());
    return reply(
        state.equals(ErrorCode.LOGIN_NEEDED.sqlState()) ? 403 : 200,
        reply.toString().getBytes(UTF_8));
  }

  private static Reply done() {
    return reply(200, "{}".getBytes(UTF_8));
  }

  private static Reply reply(int status, byte[] json) {
    return new Reply(status, "application/json", json, ServedFiles.HEADERS);
  }
}
