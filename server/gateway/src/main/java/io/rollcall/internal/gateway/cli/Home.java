package io.rollcall.internal.gateway.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The folder of the unpacked archive, which {@code bin/rollcall} tells us of. */
final class Home {
  private Home() {}

  static Path resolve(String name) throws IOException {
    Path path = Path.of(System.getProperty("rollcall.home", "")).resolve(name).toAbsolutePath();
    if (!Files.exists(path)) {
      throw new IOException(path + " is missing; run bin/rollcall from a whole installation.");
    }
    return path;
  }
}
