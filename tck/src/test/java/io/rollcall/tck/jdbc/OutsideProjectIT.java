package io.rollcall.tck.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A user's own Maven project, built against what {@code mvn install} leaves. */
@Tag("long")
class OutsideProjectIT {
  private static final Path CHECKOUT = Path.of(System.getProperty("rollcall.checkout"));

  @TempDir Path folder;

  @Test
  void itBuildsAndRunsAndGetsNoneOfTheServersLibraries() throws Exception {
    linkRepository();
    // A copy, so that this build does not replace the jars that other tests are running.
    maven(
        copy(CHECKOUT, "checkout"),
        "-Dquick",
        "-Dmaven.test.skip",
        "-pl",
        "driver,server/node,adapter/calcite",
        "-am",
        "install");
    Path project = copy(CHECKOUT.resolve("tck/extras/outside"), "project");
    maven(project, "compile", "dependency:build-classpath", "-Dmdep.outputFile=jars");

    String jars = Files.readString(project.resolve("jars"));
    assertThat(
            Arrays.stream(jars.split(File.pathSeparator))
                .map(jar -> Path.of(jar).getFileName().toString()))
        .noneMatch(
            jar ->
                jar.matches("(grpc|netty|duckdb|sqlite|postgresql|Hikari|caffeine|logback|re2j).*"))
        .filteredOn(jar -> jar.startsWith("rollcall"))
        .map(jar -> jar.replaceFirst("-\\d.*", ""))
        .containsExactlyInAnyOrder("rollcall-driver", "rollcall-node", "rollcall-adapter");

    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = project.resolve("target/classes") + File.pathSeparator + jars;
    try (ServerProcess server = ServerProcess.start();
        ChildJvm application =
            ChildJvm.start(
                new ProcessBuilder(java, "-cp", classPath, "com.acme.Shop", server.address()))) {
      assertThat(application.awaitLine("driver", Fixture.PATIENCE.multipliedBy(3)))
          .isEqualTo("driver 7");
      assertThat(application.awaitLine("adapter", Fixture.PATIENCE.multipliedBy(3)))
          .isEqualTo("adapter 7");
    }
  }

  /** A local repository that shares the user's libraries, and holds nothing of Rollcall's. */
  private void linkRepository() throws IOException {
    Path real =
        Path.of(
            System.getProperty(
                "localRepository", System.getProperty("user.home") + "/.m2/repository"));
    for (String group : List.of("", "io")) {
      Path links = Files.createDirectories(folder.resolve("repository").resolve(group));
      try (Stream<Path> entries = Files.list(real.resolve(group))) {
        for (Path entry :
            entries.filter(each -> !each.endsWith("io") && !each.endsWith("rollcall")).toList()) {
          Files.createSymbolicLink(links.resolve(entry.getFileName()), entry);
        }
      }
    }
  }

  private Path copy(Path from, String name) throws IOException {
    Path to = folder.resolve(name);
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.filter(Files::isRegularFile).map(from::relativize).toList()) {
        if (!file.toString().matches("(.*/)?(target|\\.git)(/.*)?")) {
          Files.createDirectories(to.resolve(file).getParent());
          Files.copy(from.resolve(file), to.resolve(file));
        }
      }
    }
    return to;
  }

  private void maven(Path project, String... arguments) {
    ProcessBuilder command =
        new ProcessBuilder("mvn", "-B", "-q", "-Dmaven.repo.local=" + folder.resolve("repository"));
    command.command().addAll(List.of(arguments));
    try (ChildJvm build = ChildJvm.start(command.directory(project.toFile()))) {
      assertThat(build.awaitExit(Duration.ofMinutes(15))).as(build.output()).isZero();
    }
  }
}
