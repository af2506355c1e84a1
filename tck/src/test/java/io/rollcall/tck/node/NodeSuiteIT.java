package io.rollcall.tck.node;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.grpc.Status;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchCodec;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Call;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Failure;
import io.rollcall.internal.protocol.wire.Filter;
import io.rollcall.internal.protocol.wire.Fragment;
import io.rollcall.internal.protocol.wire.NodeHello;
import io.rollcall.internal.protocol.wire.NodeMessage;
import io.rollcall.internal.protocol.wire.NodeOffer;
import io.rollcall.internal.protocol.wire.NodePing;
import io.rollcall.internal.protocol.wire.Operator;
import io.rollcall.internal.protocol.wire.Scan;
import io.rollcall.internal.protocol.wire.ServerMessage;
import io.rollcall.internal.protocol.wire.TaskCancel;
import io.rollcall.internal.protocol.wire.TaskResult;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.io.File;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * What docs/node-protocol.md asks of a node in any language. It tests the command in the system
 * property {@code rollcall.node.command}, or else our own node.
 */
@Timeout(180)
@ExtendWith(SharedServer.class)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class NodeSuiteIT {
  private static final String GRANTED_ID = "tested-3fa2c9";
  private static final Column N = new Column("n", DataType.BIGINT);
  private static final Column S = new Column("s", DataType.VARCHAR);
  private static final List<Column> SAMPLE =
      List.of(
          new Column("b", DataType.BOOLEAN),
          N,
          new Column("x", DataType.DOUBLE),
          new Column("d", DataType.decimal(38, 9)),
          S,
          new Column("t", DataType.TIMESTAMPTZ));

  private static final Jvms PROCESSES = new Jvms();
  private static StandInServer server;
  private static ChildJvm node;
  private static NodeHello hello;
  private static NodeOffer offer;

  @BeforeAll
  static void start() throws IOException, InterruptedException {
    server = new StandInServer();
    node = launch(server.address());
    hello = server.welcome(GRANTED_ID);
    offer = hello.getOffer();
    while (offer.getTablesList().stream().filter(table -> table.getSchema().equals("app")).count()
        < 3) {
      offer = server.await("an offer of all three tables", NodeMessage::hasOffer).getOffer();
    }
  }

  @AfterAll
  static void stop() {
    PROCESSES.close();
    server.close();
  }

  private static ChildJvm launch(String address) {
    String given = System.getProperty("rollcall.node.command", "");
    ProcessBuilder command =
        given.isBlank()
            ? Jvms.command(
                Jvms.NODE_JAR + File.pathSeparator + Jvms.testClasses(),
                SuiteNode.class.getName(),
                List.of())
            : new ProcessBuilder("sh", "-c", "exec " + given)
                .directory(new File(System.getProperty("rollcall.checkout")));
    command.environment().put("ROLLCALL_SERVER", address);
    command.environment().put("ROLLCALL_ID", "tested");
    return PROCESSES.start(command);
  }

  private static Fragment scan(String table, List<Column> columns) {
    return Fragment.newBuilder()
        .setScan(
            Scan.newBuilder()
                .setTableId(table)
                .addAllColumns(columns.stream().map(Column::toWire).toList()))
        .build();
  }

  /** Also checks the batches' sizes, and the count in the last message. */
  private static List<String> read(String table, List<Column> columns) throws InterruptedException {
    StandInServer.Task task = server.start(scan(table, columns).toByteString());
    List<String> rows = new ArrayList<>();
    TaskResult result;
    do {
      result = task.next();
      assertThat(result.getBatch().getRows()).isLessThanOrEqualTo(4096);
      if (result.hasBatch()) {
        Batch batch =
            BatchCodec.decode(result.getBatch(), columns.stream().map(Column::type).toList());
        for (int i = 0; i < batch.count(); i++) {
          rows.add(batch.values(i).toString());
        }
      }
    } while (!result.hasDone());
    assertThat(result.getDone().getRows()).isEqualTo(rows.size());
    return rows;
  }

  private static void assertAnswersPing(long sequence) throws InterruptedException {
    server.send(
        ServerMessage.newBuilder().setPing(NodePing.newBuilder().setSequence(sequence)).build());
    assertThat(server.await("a NodePong", NodeMessage::hasPong).getPong().getSequence())
        .isEqualTo(sequence);
  }

  @Test
  void saysWhoItIsAndWhatItOffers() {
    assertThat(hello.getProtocolVersion()).isPositive();
    assertThat(hello.getId()).isEqualTo("tested");
    assertThat(List.of(hello.getService(), hello.getIncarnation(), hello.getProcess()))
        .allSatisfy(name -> assertThat(name).hasSizeBetween(1, 256));
    assertThat(offer.getTablesList())
        .filteredOn(table -> table.getName().equals("samples"))
        .singleElement()
        .satisfies(
            table ->
                assertThat(table.getColumnsList().stream().map(Column::fromWire))
                    .isEqualTo(SAMPLE));
  }

  @Test
  void answersPingsAndIgnoresWhatItDoesNotKnow() throws IOException, InterruptedException {
    byte[] field99 = {(byte) 0x9A, 0x06, 0x00};
    server.send(ServerMessage.parseFrom(field99));
    server.send(ServerMessage.newBuilder().setCancel(TaskCancel.newBuilder().setTask(1)).build());
    assertAnswersPing(1L << 40);
  }

  @Test
  void encodesValuesAndNulls() throws InterruptedException {
    assertThat(read("app.samples", SAMPLE))
        .containsExactlyInAnyOrder(
            "[true, 9223372036854775807, 1.5, 12345678901234567890.500000000, é😀, 1970-01-01T00:00:00.001]",
            "[false, -9223372036854775808, NaN, -1E-9, , 1969-12-31T23:59:59.999]",
            "[null, null, null, null, null, null]");
  }

  @Test
  void givesTheColumnsThatAreAskedForInTheirOrderOrNone() throws InterruptedException {
    assertThat(read("app.samples", List.of(S, N))).contains("[é😀, 9223372036854775807]");
    assertThat(read("app.numbers", List.of())).hasSize(10_000);
  }

  @Test
  void splitsAResultIntoBatches() throws InterruptedException {
    assertThat(read("app.numbers", List.of(N)).stream().sorted())
        .isEqualTo(LongStream.range(0, 10_000).mapToObj(n -> "[" + n + "]").sorted().toList());
  }

  @Test
  void failsWhatItCannotRunAndGoesOn() throws InterruptedException {
    Expression unknown =
        Expression.newBuilder()
            .setType(DataType.BOOLEAN.toWire())
            .setCall(Call.newBuilder().setFunction("of_the_future"))
            .build();
    Fragment numbers = scan("app.numbers", List.of(N));
    List<ByteString> fragments =
        Stream.concat(
                Stream.of(
                        scan("app.absent", List.of(N)),
                        scan("app.numbers", List.of(S)),
                        scan("app.numbers", List.of(new Column("n", DataType.VARCHAR))),
                        numbers.toBuilder().addOperators(Operator.getDefaultInstance()).build(),
                        numbers.toBuilder()
                            .addOperators(
                                Operator.newBuilder()
                                    .setFilter(Filter.newBuilder().setCondition(unknown)))
                            .build())
                    .map(Fragment::toByteString),
                Stream.of(numbers.toByteString().substring(0, 5)))
            .toList();
    for (ByteString fragment : fragments) {
      long task = server.start(fragment).id;
      Failure failure =
          server
              .await(
                  "a TaskFailure for " + fragment,
                  message -> message.getFailure().getTask() == task)
              .getFailure()
              .getFailure();
      assertThat(failure.getSqlState()).matches("[0-9A-Z]{5}");
      assertThat(failure.getMessage()).isNotBlank();
    }
    assertThat(read("app.samples", List.of(N))).hasSize(3);
  }

  @Test
  void anUnreadResultHoldsUpNothingAndStopsWhenCancelled() throws InterruptedException {
    StandInServer.Task endless = server.start(scan("app.endless", List.of(N)).toByteString());
    endless.next();
    assertThat(read("app.numbers", List.of(N))).hasSize(10_000);
    assertAnswersPing(2);
    server.send(
        ServerMessage.newBuilder().setCancel(TaskCancel.newBuilder().setTask(endless.id)).build());
    assertAnswersPing(3);
    long bytes = 0;
    Duration silence = Duration.ofMillis(500);
    for (TaskResult result = endless.poll(silence);
        result != null;
        result = endless.poll(silence)) {
      bytes += result.getSerializedSize();
      assertThat(bytes)
          .as("bytes sent beyond flow control, or after the cancel")
          .isLessThan(64 << 20);
      assertThat(result.hasDone()).as("a cancelled result must not look whole").isFalse();
    }
  }

  /** The server sends whatever the node has declared, and runs the rest itself. */
  @Test
  void givesTheRightAnswersThroughARealServer(ServerProcess real) throws SQLException {
    ChildJvm second = launch(real.address());
    try (Connection connection = real.connect()) {
      Sql.await(
          connection,
          "SELECT count(*), count(n), sum(n), max(x), min(s), sum(d) FROM app.samples",
          "3 2 -1 NaN  12345678901234567890.499999999");
      Sql.await(
          connection,
          "SELECT n % 2, count(*), avg(n)::float8 FROM app.numbers WHERE n > 1 GROUP BY 1 ORDER BY 1",
          "0 4999 5000.0",
          "1 4999 5001.0");
      Sql.await(connection, "SELECT n FROM app.numbers ORDER BY n DESC LIMIT 2", "9999", "9998");
      Sql.await(
          connection,
          "SELECT upper(s), length(s) FROM app.samples WHERE b AND t > '1970-01-01'",
          "É😀 2");
      Sql.await(connection, "SELECT count(*) FROM (SELECT n FROM app.endless LIMIT 5000)", "5000");
      Sql.assertFails(connection, "SELECT n + 1 FROM app.samples", "22003", "BIGINT");
      second.send("");
      Sql.await(connection, "SELECT state FROM cluster.nodes WHERE node_id = 'tested'", "left");
    }
  }

  @Test
  void joinsAgainAsTheSameIncarnationWithTheGrantedId() throws InterruptedException {
    server.endJoin(Status.UNAVAILABLE);
    NodeHello again = server.welcome(GRANTED_ID);
    assertThat(again.getId()).isEqualTo(GRANTED_ID);
    assertThat(again.getIncarnation()).isEqualTo(hello.getIncarnation());
    assertThat(read("app.samples", List.of(N))).hasSize(3);
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void saysGoodbyeBeforeItExits() throws InterruptedException {
    node.send("");
    server.await("a NodeGoodbye", NodeMessage::hasGoodbye);
    server.endJoin(Status.OK);
    assertThat(node.awaitExit(Sql.PATIENCE)).as(node::output).isZero();
  }
}
