package io.rollcall.internal.gateway.postgres;

import static java.util.Objects.requireNonNullElse;

import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.gateway.security.Credentials;
import io.rollcall.internal.gateway.security.Login;
import io.rollcall.internal.gateway.security.Logins;
import io.rollcall.internal.gateway.security.ScramLogin;
import io.rollcall.internal.protocol.ErrorCode;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A connection's first message and its login. */
final class Handshake implements ClientSocket.Listener {
  private static final int VERSION_3_0 = 3 << 16;
  private static final int CANCEL_REQUEST = 80877102;
  private static final String PROTOCOL_OPTION = "_pq_.";

  private static final int ACCEPTED = 0;
  private static final int SEND_PASSWORD = 3;
  private static final int BEGIN_SASL = 10;
  private static final int CONTINUE_SASL = 11;
  private static final int END_SASL = 12;

  /** One of the command-line switches in the parameter options: -c name=value, or --name=value. */
  private static final Pattern OPTION =
      Pattern.compile("\\G\\s*+(?:-c\\s*+|--)([^\\s=]++)=((?:[^\\s\\\\]++|\\\\.)*+)\\s*+");

  private final PostgresEndpoint endpoint;
  private final ClientSocket socket;
  private final Logins logins;
  private final boolean needsTls;
  private final Map<String, String> parameters = new LinkedHashMap<>();
  private String user = "";

  Handshake(PostgresEndpoint endpoint, ClientSocket socket, Logins logins, boolean needsTls) {
    this.endpoint = endpoint;
    this.socket = socket;
    this.logins = logins;
    this.needsTls = needsTls;
  }

  @Override
  public void received(ClientMessage first) {
    int version = first.int32();
    // Most clients cancel in clear, even for a connection that has TLS.
    if (version == CANCEL_REQUEST) {
      int id = first.int32();
      ByteBuffer rest = first.rest();
      byte[] secret = new byte[rest.remaining()];
      rest.get(secret);
      endpoint.cancel(id, secret);
      socket.close();
      return;
    }
    if (version >>> 16 != VERSION_3_0 >>> 16) {
      throw ErrorCode.UNSUPPORTED.error(
          "Rollcall speaks version 3 of PostgreSQL's protocol, not %d.%d.",
          version >>> 16, version & 0xFFFF);
    }
    if (needsTls && !socket.isEncrypted()) {
      throw ErrorCode.LOGIN_NEEDED.error(
          "This server takes TLS only; use sslmode=verify-full or require.");
    }
    readParameters(first, version);
    user = requireNonNullElse(parameters.remove("user"), "");
    if (user.isEmpty()) {
      throw ErrorCode.LOGIN_NEEDED.error("The first message names no user.");
    }
    if (!logins.areRequired()) {
      admit(logins.check(credentials("")));
    } else if (logins.needsPassword(user)
        && (socket.isEncrypted() || socket.peer().isLoopbackAddress())) {
      ask(SEND_PASSWORD, "", answer -> admit(logins.check(credentials(answer.text()))));
    } else {
      ask(BEGIN_SASL, ScramLogin.MECHANISM + "\0\0", this::beginScram);
    }
  }

  private void readParameters(ClientMessage first, int version) {
    List<String> unknown = new ArrayList<>();
    for (String name = first.text(); !name.isEmpty(); name = first.text()) {
      String value = first.text();
      if (name.startsWith(PROTOCOL_OPTION)) {
        unknown.add(name);
      } else if (name.equals("options")) {
        readOptions(value.strip());
      } else {
        parameters.put(name, value);
      }
    }
    first.end();
    if (version != VERSION_3_0 || !unknown.isEmpty()) {
      socket.replies.newestVersion(VERSION_3_0, unknown);
    }
  }

  private void readOptions(String options) {
    int read = 0;
    for (Matcher option = OPTION.matcher(options); option.find(); read = option.end()) {
      parameters.put(
          option.group(1).replace('-', '_'), option.group(2).replaceAll("\\\\(.)", "$1"));
    }
    if (read < options.length()) {
      throw ErrorCode.SYNTAX.error(
          "The parameter options takes -c name=value, not '%.60s'.", options.substring(read));
    }
  }

  private void beginScram(ClientMessage answer) {
    ByteBuffer first = answer.text().equals(ScramLogin.MECHANISM) ? answer.value() : null;
    if (first == null) {
      throw ErrorCode.PROTOCOL_VIOLATION.error(
          "The client did not begin %s.", ScramLogin.MECHANISM);
    }
    ScramLogin login = logins.beginScram(user, ClientMessage.utf8(first));
    ask(
        CONTINUE_SASL,
        login.firstAnswer(),
        last -> {
          ScramLogin.Accepted accepted =
              logins.finishScram(user, socket.peer(), login, ClientMessage.utf8(last.rest()));
          socket.replies.authentication(END_SASL, accepted.lastAnswer());
          admit(accepted.rights());
        });
  }

  private void ask(int step, String data, ClientSocket.Listener next) {
    socket.passTo(
        answer -> {
          if (answer.type != 'p') {
            throw ErrorCode.PROTOCOL_VIOLATION.error(
                "The client sent the message '%s' in place of its password.", answer.type);
          }
          next.received(answer);
        });
    socket.replies.authentication(step, data);
    socket.replies.flush();
  }

  private void admit(Rights rights) {
    socket.loggedIn();
    socket.replies.authentication(ACCEPTED, "");
    String database = requireNonNullElse(parameters.remove("database"), "");
    ClientSession session = endpoint.open(socket, rights, user, database);
    session.parameters.begin(parameters);
    socket.replies.cancelKey(session.processId(), session.secret());
    Conversation conversation = new Conversation(session, socket);
    socket.passTo(conversation);
    conversation.ready();
  }

  private Credentials credentials(String password) {
    return new Credentials(socket.peer(), new Login(user, password), "");
  }
}
