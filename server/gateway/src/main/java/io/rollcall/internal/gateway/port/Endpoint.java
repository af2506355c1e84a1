package io.rollcall.internal.gateway.port;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;

/** Answers the POST requests of one protocol. It may block, and puts every failure in its reply. */
public interface Endpoint {
  Reply answer(byte[] request, Caller caller);

  /** An HTTP response. */
  @SuppressWarnings("ArrayRecordComponent") // Replies are never compared.
  record Reply(int status, String contentType, byte[] body, Map<String, String> headers) {
    public Reply(int status, String contentType, byte[] body) {
      this(status, contentType, body, Map.of());
    }

    public static Reply text(int status, String sentence) {
      return new Reply(status, "text/plain; charset=utf-8", (sentence + "\n").getBytes(UTF_8));
    }
  }
}
