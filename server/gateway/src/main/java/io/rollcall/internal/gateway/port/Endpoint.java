package io.rollcall.internal.gateway.port;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rollcall.internal.gateway.connections.Caller;
import io.rollcall.internal.protocol.RollcallException;
import java.util.HashMap;
import java.util.Map;

/** Answers the POST requests of one protocol. It may block, and puts every failure in its reply. */
public interface Endpoint {
  Reply answer(byte[] request, Caller caller);

  /** An estimate of the heap that answering it takes. */
  default long decodedSize(byte[] request) {
    return DecodedSize.ofText(request.length);
  }

  /** For a request that is not even decoded, of which only the first bytes are given. */
  default Reply refuse(byte[] start, RollcallException why) {
    return Reply.text(413, why.getMessage());
  }

  /** An HTTP response. */
  @SuppressWarnings("ArrayRecordComponent") // Replies are never compared.
  record Reply(int status, String contentType, byte[] body, Map<String, String> headers) {
    public Reply(int status, String contentType, byte[] body) {
      this(status, contentType, body, Map.of());
    }

    public Reply withHeader(String name, String value) {
      Map<String, String> all = new HashMap<>(headers);
      all.put(name, value);
      return new Reply(status, contentType, body, all);
    }

    /** The same body, with the status and header that make a client send its login. */
    public Reply askingForLogin() {
      return new Reply(401, contentType, body, headers)
          .withHeader("WWW-Authenticate", "Basic realm=\"Rollcall\", charset=\"UTF-8\"");
    }

    public static Reply text(int status, String sentence) {
      return new Reply(status, "text/plain; charset=utf-8", (sentence + "\n").getBytes(UTF_8));
    }
  }
}
