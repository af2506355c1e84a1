package io.rollcall.internal.gateway.avatica;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import io.rollcall.internal.gateway.Server;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.avatica.proto.Common;
import org.apache.calcite.avatica.proto.Requests;
import org.apache.calcite.avatica.proto.Responses;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The requests of Apache's Go client, as its source builds them, in its version 4. */
@Timeout(120)
class GoClientTest {
  private static final String ID = "go";

  @Test
  void itConnectsAndPagesThoughEveryFetchHasTheOffsetZero() throws Exception {
    try (Server server = Server.start()) {
      post(
          server,
          Requests.OpenConnectionRequest.newBuilder()
              .setConnectionId(ID)
              .putInfo("AutoCommit", "true")
              .putInfo("Consistency", "8"));
      post(server, Requests.DatabasePropertyRequest.newBuilder().setConnectionId(ID));
      int statement =
          Responses.CreateStatementResponse.parseFrom(
                  post(server, Requests.CreateStatementRequest.newBuilder().setConnectionId(ID)))
              .getStatementId();
      Common.Frame frame =
          Responses.ExecuteResponse.parseFrom(
                  post(
                      server,
                      Requests.PrepareAndExecuteRequest.newBuilder()
                          .setConnectionId(ID)
                          .setStatementId(statement)
                          .setSql("VALUES 0, 1, 2, 3, 4, 5, 6")
                          .setMaxRowsTotal(-1)
                          .setFirstFrameMaxSize(2)))
              .getResults(0)
              .getFirstFrame();
      List<Common.Row> rows = new ArrayList<>(frame.getRowsList());
      while (!frame.getDone() && rows.size() < 100) {
        frame =
            Responses.FetchResponse.parseFrom(
                    post(
                        server,
                        Requests.FetchRequest.newBuilder()
                            .setConnectionId(ID)
                            .setStatementId(statement)
                            .setFrameMaxSize(2)))
                .getFrame();
        rows.addAll(frame.getRowsList());
      }
      assertThat(rows)
          .map(row -> row.getValue(0).getScalarValue().getNumberValue())
          .containsExactly(0L, 1L, 2L, 3L, 4L, 5L, 6L);
    }
  }

  private static ByteString post(Server server, Message.Builder request) throws Exception {
    byte[] body =
        Common.WireMessage.newBuilder()
            .setName(request.build().getClass().getName())
            .setWrappedMessage(request.build().toByteString())
            .build()
            .toByteArray();
    HttpResponse<byte[]> response =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .build()
            .send(
                HttpRequest.newBuilder(URI.create("http://" + server.address()))
                    .POST(HttpRequest.BodyPublishers.ofByteArray(body))
                    .build(),
                HttpResponse.BodyHandlers.ofByteArray());
    assertThat(response.statusCode()).as(new String(response.body(), UTF_8)).isEqualTo(200);
    return Common.WireMessage.parseFrom(response.body()).getWrappedMessage();
  }
}
