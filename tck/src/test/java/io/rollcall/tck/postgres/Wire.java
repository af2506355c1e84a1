package io.rollcall.tck.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** A client that sends whatever a test says, with no driver between. */
final class Wire implements AutoCloseable {
  static final int VERSION_3 = 3 << 16;

  final Socket socket;
  private final DataInputStream in;

  /** The body of the last message of each type, with a space for each zero. */
  final Map<Character, String> last = new HashMap<>();

  Wire(int port) throws IOException {
    socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setSoTimeout((int) Served.PATIENCE.toMillis());
    socket.setTcpNoDelay(true);
    in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
  }

  static Wire loggedIn(int port) throws IOException {
    Wire wire = new Wire(port);
    assertThat(wire.send(message(0, VERSION_3, "user", "ada", "")).replies())
        .startsWith("R")
        .endsWith("Z");
    return wire;
  }

  /** Text ends in a zero, a Character is a byte, and the type 0 is that of a first message. */
  static byte[] message(int type, Object... fields) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream body = new DataOutputStream(bytes);
    for (Object field : fields) {
      if (field instanceof String text) {
        body.write((text + '\0').getBytes(UTF_8));
      } else if (field instanceof Short number) {
        body.writeShort(number);
      } else if (field instanceof Integer number) {
        body.writeInt(number);
      } else if (field instanceof Character letter) {
        body.write(letter);
      } else {
        body.write((byte[]) field);
      }
    }
    ByteBuffer whole = ByteBuffer.allocate((type == 0 ? 4 : 5) + bytes.size());
    return (type == 0 ? whole : whole.put((byte) type))
        .putInt(4 + bytes.size())
        .put(bytes.toByteArray())
        .array();
  }

  Wire send(byte[]... messages) throws IOException {
    for (byte[] message : messages) {
      socket.getOutputStream().write(message);
    }
    return this;
  }

  /** The types of the messages up to ReadyForQuery, or up to the socket's end, which is a dot. */
  String replies() throws IOException {
    StringBuilder types = new StringBuilder();
    for (int type = in.read(); type >= 0; type = in.read()) {
      last.put((char) type, new String(in.readNBytes(in.readInt() - 4), UTF_8).replace('\0', ' '));
      types.append((char) type);
      if (type == 'Z') {
        return types.toString();
      }
    }
    return types + ".";
  }

  String query(String sql) throws IOException {
    return send(message('Q', sql)).replies();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
