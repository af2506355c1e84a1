package io.rollcall.tck.postgres;

import static io.rollcall.tck.postgres.Wire.message;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rollcall.internal.gateway.Server;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The protocol's own rules, and what breaks them. The server is in this JVM, to see its memory. */
@Timeout(240)
class WireIT {
  private static final short NONE = 0;
  private static final short ONE = 1;
  private static Server server;

  @BeforeAll
  static void start() throws IOException {
    server = Server.start();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void aNewerMinorVersionIsNegotiatedDownAndEncryptionIsDeclined() throws IOException {
    try (Wire wire = new Wire(server.port())) {
      for (int request : List.of(80877104, 80877103)) {
        assertThat(wire.send(message(0, request)).socket.getInputStream().read()).isEqualTo('N');
      }
      assertThat(
              wire.send(message(0, Wire.VERSION_3 + 2, "user", "ada", "_pq_.novel", "on", ""))
                  .replies())
          .matches("vRKS+Z");
      assertThat(wire.last.get('v')).endsWith("_pq_.novel ");
    }
  }

  @Test
  void aSimpleQueryRunsItsStatementsUpToTheFirstError() throws IOException {
    try (Wire wire = Wire.loggedIn(server.port())) {
      assertThat(wire.query(" ; -- nothing")).isEqualTo("IZ");
      assertThat(wire.query("SELECT ';'; SET TIME ZONE 'Europe/Berlin'; SELECT nope; SELECT 2"))
          .isEqualTo("TDCCESZ");
      assertThat(wire.last.get('E')).contains("C42703", "P51 ");
      assertThat(
              wire.query(
                  "BEGIN; DECLARE c CURSOR FOR VALUES 1, 2, 3, 4; MOVE c; FETCH 2 c; FETCH ALL c; FETCH c"))
          .isEqualTo("CCCTDDCTDCTCZ");
      assertThat(wire.query("COMMIT; FETCH c") + wire.last.get('Z')).isEqualTo("CEZI");
      assertThat(
              wire.query("SET LOCAL push_down = off")
                  + wire.query("SHOW push_down")
                  + wire.last.get('D'))
          .endsWith("true");
      assertThat(wire.query("COPY t FROM STDIN") + wire.last.get('E'))
          .startsWith("EZ")
          .contains("0A000");
    }
  }

  @Test
  void portalsKeepTheirPlacesAndAnErrorSkipsToTheSync() throws IOException {
    try (Wire wire = Wire.loggedIn(server.port())) {
      wire.send(
          message('P', "s", "SELECT n + $1 FROM (VALUES 1, 2, 3) t (n)", NONE),
          message('D', 'S', "s"));
      for (String portal : List.of("a", "b")) {
        wire.send(message('B', portal, "s", NONE, ONE, 1, '5', NONE), message('E', portal, 2));
      }
      assertThat(wire.send(message('E', "a", 2), message('E', "a", 2), message('S')).replies())
          .isEqualTo("1tT2DDs2DDsDCCZ");
      assertThat(wire.last.get('D')).endsWith("8");

      wire.send(message('E', "b", 0), message('P', "", "SELECT 1", NONE), message('S'));
      wire.send(message('P', "s", "SELECT 1", NONE), message('S'));
      wire.send(message('B', "", "s", NONE, ONE, 1, 'x', NONE), message('S'));
      wire.send(message('C', 'S', "s"), message('B', "", "s", NONE, NONE, NONE), message('S'));
      for (String state : List.of("34000", "42P05", "22018", "26000")) {
        assertThat(wire.replies()).matches("3?EZ");
        assertThat(wire.last.get('E')).contains("C" + state);
      }
    }
  }

  @Test
  void whatIsNoMessageEndsItsConnectionWithAReason() throws IOException {
    Map<String, byte[]> first =
        Map.of(
            "length", new byte[] {0, 100, 0, 0},
            "version 3", message(0, 2 << 16),
            "names no user", message(0, Wire.VERSION_3, ""),
            "no database", message(0, Wire.VERSION_3, "user", "ada", "database", "nope", ""),
            "no setting", message(0, Wire.VERSION_3, "user", "ada", "nope", "1", ""));
    for (Map.Entry<String, byte[]> each : first.entrySet()) {
      try (Wire wire = new Wire(server.port())) {
        assertThat(wire.send(each.getValue()).replies()).endsWith("E.");
        assertThat(wire.last.get('E')).contains("FATAL", each.getKey());
      }
    }
    Map<String, byte[]> later =
        Map.of(
            "16 MB",
            new byte[] {'Q', 127, 0, 0, 0},
            "length 3",
            new byte[] {'Q', 0, 0, 0, 3},
            "type 63",
            message('?'),
            "after it had",
            message('p', "x"));
    for (Map.Entry<String, byte[]> each : later.entrySet()) {
      try (Wire wire = Wire.loggedIn(server.port())) {
        assertThat(wire.send(each.getValue()).replies()).isEqualTo("E.");
        assertThat(wire.last.get('E')).contains("FATAL", each.getKey());
      }
    }
  }

  @Test
  @Tag("long")
  void silenceAndHalfAMessageAreEnded() throws IOException {
    try (Wire silent = new Wire(server.port());
        Wire halting = Wire.loggedIn(server.port())) {
      assertThat(halting.send(new byte[] {'Q', 0, 0, 0, 9, 'S'}).replies()).isEqualTo("E.");
      assertThat(silent.replies()).isEqualTo(".");
    }
  }

  @Test
  void aClientThatDoesNotReadHoldsItsStatementBack() throws Exception {
    try (Wire deaf = Wire.loggedIn(server.port());
        Wire other = Wire.loggedIn(server.port())) {
      deaf.send(
          message('Q', "SELECT n, repeat('x', 1000) FROM generate_series(1, 1000000000000) n"));
      await().atMost(Served.PATIENCE).until(() -> deaf.socket.getInputStream().available() > 0);
      await().during(Duration.ofSeconds(1)).until(() -> server.bytesInUse() < 64 << 20);
      assertThat(other.query("SELECT 1")).isEqualTo("TDCZ");
    }
    await().atMost(Served.PATIENCE).until(() -> server.bytesInUse() == 0);
  }

  @Test
  void mangledConversationsNeitherHangNorLeak() throws IOException {
    long seed = Long.getLong("seed", 17);
    Random random = new Random(seed);
    List<byte[]> sound =
        List.of(
            message('P', "", "SELECT $1, $2, $3", (short) 3, 1700, 1007, 1184),
            message(
                'B', "", "", ONE, ONE, (short) 3, 10, ONE, NONE, NONE, NONE, ONE, 28, 1, 0, 23, 1,
                1, 4, 7, 8, 1, 2, ONE, ONE),
            message('D', 'P', ""),
            message('E', "", 1),
            message('P', "big", "SELECT '" + "x".repeat(70_000) + "'", NONE),
            message(
                'Q',
                "BEGIN; DECLARE c CURSOR FOR SELECT 1::oid::regclass; COPY (VALUES 1) TO STDOUT (FORMAT csv)"),
            message('C', 'S', "big"),
            message('H'),
            message('S'));
    for (int round = 0; round < Integer.getInteger("rounds", 200); round++) {
      try (Wire wire = new Wire(server.port())) {
        ByteArrayOutputStream talk = new ByteArrayOutputStream();
        talk.writeBytes(
            mangled(
                message(0, Wire.VERSION_3, "user", "ada", "options", "-c jit=off", ""),
                random,
                15));
        for (byte[] message : sound) {
          talk.writeBytes(
              mangled(
                  random.nextInt(8) == 0 ? sound.get(random.nextInt(sound.size())) : message,
                  random,
                  4));
        }
        talk.writeBytes(message('X'));
        converse(wire, talk.toByteArray());
        assertThat(wire.last.getOrDefault('E', ""))
            .as("seed %d, round %d", seed, round)
            .doesNotContain("CXX000");
      }
    }
    await().atMost(Served.PATIENCE).until(() -> server.bytesInUse() == 0);
    try (Wire wire = Wire.loggedIn(server.port())) {
      await()
          .atMost(Served.PATIENCE)
          .until(() -> wire.query("SELECT id FROM cluster.processlist").equals("TDCZ"));
    }
  }

  /** A sound frame gets its answers; one whose length lies is cut off, as by a client that dies. */
  private static void converse(Wire wire, byte[] talk) throws IOException {
    try {
      wire.send(talk);
      if (!isFramed(talk)) {
        wire.socket.shutdownOutput();
      }
      while (talk[0] == 0 && wire.replies().endsWith("Z")) {
        assertThat(wire.last.getOrDefault('E', "")).doesNotContain("CXX000");
      }
    } catch (SocketException | EOFException refusedMidway) {
      // The server may close a socket while it is still being written to.
    }
  }

  private static boolean isFramed(byte[] talk) {
    ByteBuffer bytes = ByteBuffer.wrap(talk);
    long at = Integer.toUnsignedLong(bytes.getInt(0));
    while (at + 5 < talk.length) {
      at += 1 + Integer.toUnsignedLong(bytes.getInt((int) at + 1));
    }
    return at == talk.length - 5;
  }

  private static byte[] mangled(byte[] message, Random random, int oneIn) {
    byte[] copy = message.clone();
    if (random.nextInt(oneIn) == 0) {
      copy[random.nextInt(Math.min(copy.length, 120))] =
          (byte) (random.nextBoolean() ? random.nextInt(256) : random.nextInt(3) - 1);
    }
    return copy;
  }
}
