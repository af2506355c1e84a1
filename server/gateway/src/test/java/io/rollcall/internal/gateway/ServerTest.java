package io.rollcall.internal.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.rollcall.internal.gateway.connections.Leases;
import io.rollcall.internal.protocol.wire.client.ClientReply;
import io.rollcall.internal.protocol.wire.client.ClientRequest;
import io.rollcall.internal.protocol.wire.client.Connect;
import io.rollcall.internal.protocol.wire.client.Execute;
import io.rollcall.internal.protocol.wire.client.Release;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.avatica.proto.Common;
import org.apache.calcite.avatica.proto.Requests;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a hand-made request or a short lease can show. */
@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ServerTest {
  private static final Duration PATIENCE = Duration.ofSeconds(40);
  private static final Leases SHORT =
      new Leases(Duration.ofMillis(200), Duration.ofSeconds(10), Duration.ofSeconds(11));
  private static final String DIGITS =
      "SELECT n FROM (VALUES 0, 1, 2, 3, 4, 5, 6, 7, 8, 9) AS digits(n)";
  private static final AtomicBoolean MARKER_LOADED = new AtomicBoolean();

  private static Server server;

  /** Stands for any class on the server whose initialiser does something. */
  static final class Marker {
    static {
      MARKER_LOADED.set(true);
    }

    private Marker() {}
  }

  @BeforeAll
  static void start() throws IOException {
    server =
        Server.start(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), "test", SHORT);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void aFrameIsRepeatedOnlyAtItsOwnOffsetAndOnlyToItsConnection() throws IOException {
    String result = openDigits("owner");
    assertThat(fetch(result, 2).at("/frame/rows")).hasToString("[[2],[3]]");
    assertThat(fetch(result, 2).at("/frame/rows")).hasToString("[[2],[3]]");
    assertThat(state(fetch(result, 0))).isEqualTo("24000");
    assertThat(state(fetch(result, 6))).isEqualTo("24000");
    assertThat(fetch(result, 4).at("/frame/rows")).hasToString("[[4],[5]]");

    assertThat(state(fetch(result.replace("owner", "stranger"), 6))).isEqualTo("08003");
    openDigits("stranger");
    assertThat(state(fetch(result.replace("owner", "stranger"), 2))).isEqualTo("24000");
    assertThat(state(avatica("'syncResults', " + result + ", 'offset': 6"))).isEqualTo("24000");
    avatica("'closeConnection', 'connectionId': 'owner'");
    avatica("'closeConnection', 'connectionId': 'stranger'");
  }

  @Test
  void silentClientsLoseWhatTheyHoldButAPausedDriverDoesNot() throws Exception {
    try (Connection connection = DriverManager.getConnection(server.url());
        Statement paused = connection.createStatement()) {
      paused.setFetchSize(2);
      ResultSet rows = paused.executeQuery(DIGITS);
      String result = openDigits("silent");
      vanishWithAnOpenResult();
      await().atMost(PATIENCE).until(() -> !users(connection).contains("vanished"));
      assertThat(users(connection)).contains("silent");

      await().atMost(PATIENCE).until(() -> !users(connection).contains("silent"));
      assertThat(state(fetch(result, 2))).isIn("24000", "08003");
      // Opening an id that is in use fails, and does not count as a sign of life.
      await()
          .atMost(PATIENCE)
          .until(() -> state(avatica("'openConnection', 'connectionId': 'silent'")).isEmpty());

      int count = 0;
      while (rows.next()) {
        assertThat(rows.getInt(1)).isEqualTo(count++);
      }
      assertThat(count).isEqualTo(10);
    }
    await().atMost(PATIENCE).until(() -> server.bytesInUse() == 0);
  }

  @Test
  void noClassThatARequestNamesIsLoaded() throws IOException {
    String name = ServerTest.class.getName() + "$Marker";
    JsonNode json =
        avatica(
            "'execute', 'statementHandle': {'connectionId': 'x', 'id': 1, 'signature': "
                + "{'cursorFactory': {'style': 'LIST', 'clazz': '"
                + name
                + "'}}}");
    assertThat(state(json)).isEqualTo("08003");

    Requests.ExecuteRequest.Builder execute = Requests.ExecuteRequest.newBuilder();
    execute
        .getStatementHandleBuilder()
        .setConnectionId("x")
        .getSignatureBuilder()
        .getCursorFactoryBuilder()
        .setClassName(name);
    byte[] reply =
        post(
            "/",
            Common.WireMessage.newBuilder()
                .setName(Requests.ExecuteRequest.class.getName())
                .setWrappedMessage(execute.build().toByteString())
                .build()
                .toByteArray());
    assertThat(new String(reply, UTF_8)).contains("08003");
    assertThat(MARKER_LOADED).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{",
        "{}",
        "\n {\"request\": \"nope\"}",
        "{\"request\": \"execute\"}",
        "{\"request\": \"fetch\"}",
        "garbage"
      })
  void aMalformedRequestGetsASentence(String body) throws IOException {
    assertThat(new String(post("/", body.getBytes(UTF_8)), UTF_8))
        .contains("58030")
        .doesNotContain("Exception");
    assertThat(
            ClientReply.parseFrom(post("/rollcall/v1/client", body.getBytes(UTF_8)))
                .getFailure()
                .getSqlState())
        .isIn("58030", "08003");
  }

  @Test
  void aCancelThatOvertakesItsStatementStillStopsIt() throws IOException {
    String id =
        driver(ClientRequest.newBuilder().setConnect(Connect.getDefaultInstance()))
            .getConnected()
            .getConnectionId();
    driver(
        ClientRequest.newBuilder()
            .setConnectionId(id)
            .setRelease(Release.newBuilder().setResultId(7).setCancel(true)));
    ClientReply reply =
        driver(
            ClientRequest.newBuilder()
                .setConnectionId(id)
                .setExecute(Execute.newBuilder().setResultId(7).setSql(DIGITS)));
    assertThat(reply.getFailure().getSqlState()).isEqualTo("57014");
  }

  private static void vanishWithAnOpenResult() throws IOException {
    // One socket stays open meanwhile, or the short grace could end before the result opens.
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
      String id =
          driver(
                  ClientRequest.newBuilder()
                      .setConnect(Connect.newBuilder().putProperties("user", "vanished")))
              .getConnected()
              .getConnectionId();
      byte[] body =
          ClientRequest.newBuilder()
              .setConnectionId(id)
              .setExecute(Execute.newBuilder().setSql(DIGITS).setFrameRows(2))
              .build()
              .toByteArray();
      socket
          .getOutputStream()
          .write(
              ("POST /rollcall/v1/client HTTP/1.1\r\nContent-Length: " + body.length + "\r\n\r\n")
                  .getBytes(UTF_8));
      socket.getOutputStream().write(body);
      assertThat(socket.getInputStream().read()).isEqualTo('H');
      try (Connection observer = DriverManager.getConnection(server.url())) {
        assertThat(users(observer)).contains("vanished");
      } catch (SQLException e) {
        throw new IOException(e);
      }
    }
  }

  private static List<String> users(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      ResultSet rows = statement.executeQuery("SELECT \"user\" FROM cluster.processlist");
      List<String> users = new ArrayList<>();
      while (rows.next()) {
        users.add(rows.getString(1));
      }
      return users;
    }
  }

  /** Reads two rows, and returns the JSON fields that name the result. */
  private static String openDigits(String connection) throws IOException {
    String owner = "'connectionId': '" + connection + "'";
    avatica("'openConnection', " + owner + ", 'info': {'user': '" + connection + "'}");
    String result =
        owner + ", 'statementId': " + avatica("'createStatement', " + owner).get("statementId");
    JsonNode first =
        avatica(
            "'prepareAndExecute', "
                + result
                + ", 'maxRowsInFirstFrame': 2, 'sql': '"
                + DIGITS
                + "'");
    assertThat(first.at("/results/0/firstFrame/rows")).hasToString("[[0],[1]]");
    return result;
  }

  private static JsonNode fetch(String result, int offset) throws IOException {
    return avatica("'fetch', " + result + ", 'fetchMaxRowCount': 2, 'offset': " + offset);
  }

  private static String state(JsonNode response) {
    return response.path("sqlState").asText();
  }

  private static JsonNode avatica(String fields) throws IOException {
    return new ObjectMapper()
        .readTree(post("/", ("{'request': " + fields + "}").replace('\'', '"').getBytes(UTF_8)));
  }

  private static ClientReply driver(ClientRequest.Builder request) throws IOException {
    return ClientReply.parseFrom(post("/rollcall/v1/client", request.build().toByteArray()));
  }

  private static byte[] post(String path, byte[] body) throws IOException {
    HttpURLConnection http =
        (HttpURLConnection)
            URI.create("http://" + server.address() + path).toURL().openConnection();
    http.setRequestProperty("Connection", "close");
    http.setDoOutput(true);
    http.getOutputStream().write(body);
    try (InputStream in =
        http.getResponseCode() == 200 ? http.getInputStream() : http.getErrorStream()) {
      return in.readAllBytes();
    }
  }
}
