package io.rollcall.tck.harness;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The homes of the JDKs in /usr/lib/jvm, and of those that {@code ROLLCALL_TEST_JDKS} lists. */
public final class Jdks {
  private static final Pattern VERSION = Pattern.compile("JAVA_VERSION=\"(?:1\\.)?(\\d+)");

  private Jdks() {}

  public static Path own() {
    return Path.of(System.getProperty("java.home"));
  }

  /** This JVM's, unless another is newer. */
  public static Path newest() {
    File[] installed = new File("/usr/lib/jvm").listFiles();
    String listed = System.getenv().getOrDefault("ROLLCALL_TEST_JDKS", "");
    return Stream.of(
            Stream.of(own()),
            Stream.ofNullable(installed).flatMap(Stream::of).map(File::toPath),
            Stream.of(listed.split(File.pathSeparator)).map(Path::of))
        .flatMap(homes -> homes)
        .filter(home -> Files.isRegularFile(home.resolve("release")))
        .filter(home -> Files.isExecutable(home.resolve("bin/java")))
        .max(Comparator.comparingInt(Jdks::version))
        .orElse(own());
  }

  /** Such as 17. */
  public static int version(Path home) {
    try {
      Matcher version = VERSION.matcher(Files.readString(home.resolve("release")));
      return version.find() ? Integer.parseInt(version.group(1)) : 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
