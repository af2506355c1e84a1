package io.rollcall.internal.gateway.security;

import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/**
 * What comes with one request to show who sends it.
 *
 * @param ticket what an earlier login was given, or else empty
 */
public record Credentials(InetAddress peer, @Nullable Login login, String ticket) {
  public Credentials with(Login other) {
    return new Credentials(peer, other, ticket);
  }

  public Credentials withTicket(String other) {
    return new Credentials(peer, login, other);
  }

  @Override
  public String toString() {
    return login + " at " + peer;
  }
}
