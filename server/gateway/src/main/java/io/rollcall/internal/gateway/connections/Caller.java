package io.rollcall.internal.gateway.connections;

import io.rollcall.internal.gateway.security.Credentials;
import io.rollcall.internal.protocol.Cancellation;

/**
 * The sender of one request.
 *
 * @param hungUp cancelled if the socket closes before the reply is written
 * @param socket the same for all requests that come over one socket
 */
public record Caller(Cancellation hungUp, Line socket, Credentials credentials) {
  public Caller with(Credentials others) {
    return new Caller(hungUp, socket, others);
  }

  /** A client's socket. */
  public interface Line {
    boolean isOpen();

    /** How many requests have come over it. */
    long requests();
  }
}
