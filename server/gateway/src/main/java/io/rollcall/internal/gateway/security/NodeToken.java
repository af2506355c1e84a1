package io.rollcall.internal.gateway.security;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One of {@code [[node_tokens]]}.
 *
 * @param services those that a node with it may claim to be; null for any
 */
public record NodeToken(String token, @Nullable Set<String> services) {
  @Override
  public String toString() {
    return "a token for " + (services == null ? "any service" : services);
  }
}
