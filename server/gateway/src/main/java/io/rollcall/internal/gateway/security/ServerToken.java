package io.rollcall.internal.gateway.security;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HexFormat;

/** What a server's own node shows, to that server and to those that share its data folder. */
public final class ServerToken {
  private static final String FILE = "server-token";

  private ServerToken() {}

  public static String random() {
    return HexFormat.of().formatHex(RandomBytes.of(32));
  }

  /** Of servers that start at once, the first writes it. */
  public static String sharedIn(Path data) throws IOException {
    Path file = Files.createDirectories(data).resolve(FILE);
    if (Files.notExists(file)) {
      // A temporary file is readable by its owner alone, and a link appears whole or not at all.
      Path draft = Files.createTempFile(data, FILE, null);
      try {
        Files.createLink(
            file,
            Files.writeString(draft, random(), StandardOpenOption.SYNC, StandardOpenOption.WRITE));
      } catch (FileAlreadyExistsException ignored) {
        // Another server was quicker.
      } finally {
        Files.delete(draft);
      }
    }
    String token = Files.readString(file).strip();
    if (!token.matches("[0-9a-f]{64}")) {
      throw new IOException("The file " + file + " is damaged; stop all servers, and delete it.");
    }
    return token;
  }
}
