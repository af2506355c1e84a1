package io.rollcall.tck.node;

import static io.rollcall.tck.node.Sql.PATIENCE;
import static io.rollcall.tck.node.Sql.await;
import static io.rollcall.tck.node.Sql.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Uses the other JDKs in /usr/lib/jvm, and those that {@code ROLLCALL_TEST_JDKS} lists as a path.
 */
@Timeout(180)
class JavaVersionsIT {
  private static final Pattern VERSION = Pattern.compile("version \"(?:1\\.)?(\\d+)");

  private final Jvms jvms = new Jvms();

  @AfterEach
  void stopJvms() {
    jvms.close();
  }

  private static Collection<Path> jdks(int from, int to) throws IOException {
    List<File> homes =
        new ArrayList<>(
            List.of(Objects.requireNonNullElse(new File("/usr/lib/jvm").listFiles(), new File[0])));
    Stream.of(System.getenv().getOrDefault("ROLLCALL_TEST_JDKS", "").split(File.pathSeparator))
        .map(File::new)
        .forEach(homes::add);
    Map<Integer, Path> byVersion = new TreeMap<>();
    for (File home : homes) {
      Path java = home.toPath().resolve("bin/java");
      if (!Files.isExecutable(java)) {
        continue;
      }
      Process asked = new ProcessBuilder(java.toString(), "-version").start();
      Matcher version = VERSION.matcher(new String(asked.getErrorStream().readAllBytes(), UTF_8));
      if (version.find()) {
        byVersion.put(Integer.parseInt(version.group(1)), home.toPath());
      }
    }
    byVersion.keySet().removeIf(version -> version < from || version > to);
    assumeFalse(byVersion.isEmpty(), "No such JDK is installed.");
    return byVersion.values();
  }

  private static ProcessBuilder on(Path jdk, ProcessBuilder command) {
    command.command().set(0, jdk.resolve("bin/java").toString());
    return command;
  }

  @Test
  void theEntryClassIsBuiltForJava8() throws IOException {
    try (JarFile jar = new JarFile(Jvms.NODE_JAR.toFile())) {
      String entry = jar.getManifest().getMainAttributes().getValue("Premain-Class");
      byte[] code =
          jar.getInputStream(jar.getEntry(entry.replace('.', '/') + ".class")).readAllBytes();
      assertThat(code[7]).isEqualTo((byte) 52);
    }
  }

  @Test
  void onAnOlderJavaTheAgentPrintsOneLineAndTheApplicationRuns(@TempDir Path folder)
      throws IOException {
    Collection<Path> jdks = jdks(8, 16);
    Path source =
        Files.writeString(
            folder.resolve("Old.java"),
            "class Old { public static void main(String[] a) { System.out.println(\"ran\"); System.exit(7); } }");
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "--release", "8", source.toString()))
        .isZero();
    for (Path jdk : jdks) {
      ChildJvm old =
          jvms.start(
              on(
                  jdk,
                  new ProcessBuilder(
                      "java",
                      "-javaagent:" + Jvms.NODE_JAR + "=server=127.0.0.1:1",
                      "-cp",
                      folder.toString(),
                      "Old")));
      old.awaitLine("ran", PATIENCE);
      assertThat(old.awaitExit(PATIENCE)).isEqualTo(7);
      assertThat(old.output())
          .matches(
              "rollcall: The agent is off\\. It needs Java 17 or later, and this is Java .+\nran");
    }
  }

  @Test
  @Tag("long")
  void onANewerJavaEveryTableAnswersAndNothingIsPrinted() throws IOException, SQLException {
    Collection<Path> jdks = jdks(18, Integer.MAX_VALUE);
    try (ServerProcess server = ServerProcess.start();
        Connection connection = server.connect()) {
      for (Path jdk : jdks) {
        String id = "started-" + jdk.getFileName();
        ChildJvm started =
            jvms.start(
                on(jdk, Jvms.plain(PlainApplication.class, List.of(Jvms.agent(server, id)))));
        ChildJvm attached =
            jvms.start(
                on(
                    jdk,
                    Jvms.plain(PlainApplication.class, List.of("-XX:+EnableDynamicAgentLoading"))));
        attached.awaitLine("running", PATIENCE);
        jvms.attach(attached, server, "attached-" + id);
        for (String node : List.of(id, "attached-" + id)) {
          for (String table :
              List.of("runtime", "threads", "memory_pools", "gc", "properties", "mbeans")) {
            String from = " FROM jvm." + table + " WHERE node_id = '" + node + "'";
            await(connection, "SELECT count(*) > 0" + from, "true");
            assertThat(rows(connection, "SELECT *" + from)).isNotEmpty();
          }
        }
        assertThat(
                rows(
                    connection,
                    "SELECT * FROM jvm.class_histogram WHERE node_id = 'attached-" + id + "'"))
            .isNotEmpty();
        started.send("");
        started.awaitLine("OwnLogManager", PATIENCE);
        assertThat(started.awaitExit(PATIENCE)).isEqualTo(7);
        assertThat(started.output()).isEqualTo("running\nOwnLogManager");
        assertThat(attached.output()).isEqualTo("running");
      }
    }
  }
}
