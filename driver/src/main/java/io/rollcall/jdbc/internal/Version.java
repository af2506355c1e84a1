package io.rollcall.jdbc.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** A release's number, such as 1.4.2. */
public record Version(String text) {
  public static final Version DRIVER = ofDriver();

  public int major() {
    return part(0);
  }

  public int minor() {
    return part(1);
  }

  private int part(int index) {
    String[] parts = text.split("[.-]", -1);
    return index < parts.length && parts[index].matches("[0-9]{1,9}")
        ? Integer.parseInt(parts[index])
        : 0;
  }

  private static Version ofDriver() {
    try (InputStream in = requireNonNull(Version.class.getResourceAsStream("version.txt"))) {
      return new Version(new String(in.readAllBytes(), UTF_8).strip());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
