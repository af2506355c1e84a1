package io.rollcall.internal.gateway.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** A name and a password, as a client gives them. */
public record Login(String user, String password) {
  private static final String BASIC = "Basic ";

  /** Null unless the value of an Authorization header is of the scheme Basic. */
  public static @Nullable Login fromHeader(@Nullable String header) {
    if (header == null || !header.regionMatches(true, 0, BASIC, 0, BASIC.length())) {
      return null;
    }
    try {
      byte[] bytes = Base64.getDecoder().decode(header.substring(BASIC.length()).strip());
      String[] parts = new String(bytes, UTF_8).split(":", 2);
      return parts.length == 2 ? new Login(parts[0], parts[1]) : null;
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  @Override
  public String toString() {
    return user;
  }
}
