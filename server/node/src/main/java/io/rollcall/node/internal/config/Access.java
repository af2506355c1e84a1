package io.rollcall.node.internal.config;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a node proves itself to its servers, and checks them.
 *
 * @param authorities PEM files with all that it trusts; none for what the JVM trusts
 */
public record Access(@Nullable String token, boolean tls, List<Path> authorities) {
  private static final int MAX_TOKEN_LENGTH = 1024;

  /** Gives the token without blanks around it, which a secret read from a file often has. */
  public static String checkToken(String text) {
    String token = text.strip();
    if (token.length() > MAX_TOKEN_LENGTH || !token.matches("[!-~]+")) {
      throw new IllegalArgumentException(
          "A token must be 1 to "
              + MAX_TOKEN_LENGTH
              + " printable ASCII characters, without blanks.");
    }
    return token;
  }

  @Override
  public String toString() {
    return "Access[tls=" + tls + "]";
  }
}
