package io.rollcall.tck.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the driver's jar and the archive hold. */
@JdbcSuite
class ArtifactsIT {
  private final Path driverJar = ServerProcess.home().resolve("rollcall-driver.jar");

  @Test
  void theDriverIsSmallAndKeepsToItsOwnPackages() throws IOException {
    assertThat(Files.size(driverJar)).isLessThan(5_000_000);
    try (JarFile jar = new JarFile(driverJar.toFile())) {
      assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(JarEntry::getName))
          .contains("META-INF/licenses/protobuf-java.txt")
          .allMatch(name -> name.startsWith("io/rollcall/jdbc/") || name.startsWith("META-INF/"));
    }
  }

  @Test
  void theDriverNeedsNothingButItsJar(Fixture fixture) throws Exception {
    try (URLClassLoader loader =
        new URLClassLoader(
            new URL[] {driverJar.toUri().toURL()}, ClassLoader.getPlatformClassLoader())) {
      Driver driver = ServiceLoader.load(Driver.class, loader).findFirst().orElseThrow();
      assertThat(driver.getClass().getClassLoader()).isSameAs(loader);
      try (Connection connection = driver.connect(fixture.server().url(), new Properties())) {
        assertThat(Results.column(connection, Fixture.NUMBERS)).isEqualTo(Results.upTo(1000));
      }
    }
  }

  @Test
  void theArchiveNamesTheLicenceOfEveryLibrary() throws IOException {
    Path home = ServerProcess.home();
    List<String> named =
        Files.readAllLines(home.resolve("licenses/THIRD-PARTY.txt")).stream()
            .filter(line -> line.matches("  \\S.*"))
            .flatMap(line -> Arrays.stream(line.strip().split("  ")[0].split(", ?")))
            .toList();
    try (Stream<Path> jars =
        Stream.concat(Files.list(home.resolve("lib")), Files.list(home.resolve("demo")))) {
      assertThat(
              jars.map(Path::getFileName)
                  .filter(jar -> !jar.toString().startsWith("rollcall-"))
                  .toList())
          .as("jars, each of which needs a line in licenses/THIRD-PARTY.txt")
          .isNotEmpty()
          .allMatch(
              jar ->
                  named.stream()
                      .anyMatch(
                          name ->
                              FileSystems.getDefault()
                                  .getPathMatcher("glob:" + name + ".jar")
                                  .matches(jar)));
    }
  }
}
