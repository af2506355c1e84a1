package io.rollcall.internal.gateway.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/** One message from a client, read from front to back. Reading past its end is a violation. */
final class ClientMessage {
  /** The type of the first message, which has none on the wire. */
  static final char FIRST = 0;

  final char type;
  private final ByteBuffer body;

  ClientMessage(char type, byte[] body) {
    this.type = type;
    this.body = ByteBuffer.wrap(body);
  }

  static String utf8(ByteBuffer bytes) {
    try {
      return UTF_8.newDecoder().decode(bytes).toString();
    } catch (CharacterCodingException e) {
      throw ErrorCode.INVALID_ENCODING
          .error("The text is not in UTF-8, the one client_encoding that Rollcall has.")
          .causedBy(e);
    }
  }

  int size() {
    return body.limit();
  }

  char character() {
    return (char) (take(1).get() & 0xFF);
  }

  /** Unsigned, as counts are. */
  int int16() {
    return take(Short.BYTES).getChar();
  }

  int int32() {
    return take(Integer.BYTES).getInt();
  }

  String text() {
    int end = body.position();
    while (end < body.limit() && body.get(end) != 0) {
      end++;
    }
    ByteBuffer terminated = take(end - body.position() + 1);
    return utf8(terminated.limit(terminated.limit() - 1));
  }

  /** A length and that many bytes, or null for the length -1. */
  @Nullable ByteBuffer value() {
    int length = int32();
    return length == -1 ? null : take(length);
  }

  ByteBuffer rest() {
    return take(body.remaining());
  }

  void end() {
    if (body.hasRemaining()) {
      throw malformed();
    }
  }

  private ByteBuffer take(int length) {
    if (length < 0 || length > body.remaining()) {
      throw malformed();
    }
    ByteBuffer part = body.slice(body.position(), length);
    body.position(body.position() + length);
    return part;
  }

  private RollcallException malformed() {
    return ErrorCode.PROTOCOL_VIOLATION.error(
        "The %s does not have the length that its fields need.",
        type == FIRST ? "first message" : "message '" + type + "'");
  }
}
