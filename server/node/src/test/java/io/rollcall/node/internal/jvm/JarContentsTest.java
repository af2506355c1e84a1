package io.rollcall.node.internal.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.node.internal.table.Scans;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JarContentsTest {
  private static final String MANIFEST = "META-INF/MANIFEST.MF";

  @TempDir Path folder;

  /** Each entry is text or bytes. */
  private static byte[] jar(Map<String, ?> entries) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, ?> entry : entries.entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey()));
        zip.write(
            entry.getValue() instanceof String text
                ? text.getBytes(UTF_8)
                : (byte[]) entry.getValue());
      }
    }
    return bytes.toByteArray();
  }

  private static Map.Entry<String, String> pom(String group, String artifact, String version) {
    return Map.entry(
        "META-INF/maven/%s/%s/pom.properties".formatted(group, artifact),
        "groupId=%s\nartifactId=%s\nversion=%s\n".formatted(group, artifact, version));
  }

  private JarContents read(String name, Map<String, ?> entries) throws IOException {
    return JarContents.of(
        Files.write(folder.resolve(name), jar(entries)).toFile(), Scans.context());
  }

  private List<String> rows(JarContents contents) {
    return contents.libraries().stream()
        .map(each -> String.join(" ", each.group(), each.artifact(), each.version(), each.path()))
        .map(row -> row.replace(folder + File.separator, ""))
        .toList();
  }

  @Test
  void nestedAndShadedLibrariesAreFound() throws IOException {
    byte[] shaded = jar(Map.ofEntries(pom("org.log", "log-core", "2.14.1")));
    JarContents contents =
        read(
            "app.jar",
            Map.ofEntries(
                pom("com.acme", "shop", "1.0"),
                Map.entry("BOOT-INF/lib/client-3.2.jar", shaded),
                Map.entry("BOOT-INF/lib/broken-1.0.jar", "no zip")));
    assertThat(rows(contents))
        .containsExactlyInAnyOrder(
            "com.acme shop 1.0 app.jar",
            "org.log log-core 2.14.1 app.jar!/BOOT-INF/lib/client-3.2.jar",
            "null client 3.2 app.jar!/BOOT-INF/lib/client-3.2.jar",
            "null broken 1.0 app.jar!/BOOT-INF/lib/broken-1.0.jar");
  }

  @ParameterizedTest
  @CsvSource({
    "spring-core-6.2.1.jar, 6.2.1, spring-core 6.2.1",
    "kafka_2.13-4.4.0.jar, , kafka_2.13 4.4.0",
    "catalina.jar, 11.0.2, catalina 11.0.2",
    "netty-epoll-4.1.5.Final-linux-x86_64.jar, 4.1.5.Final, netty-epoll 4.1.5.Final",
    "guava-33.0.0-jre.jar, , guava 33.0.0-jre",
    "cloud-2-client-1.0.jar, , cloud-2-client 1.0",
    "tool.jar, , tool null"
  })
  void withoutAPomTheNameAndTheManifestTell(String file, String declared, String expected)
      throws IOException {
    String manifest =
        declared == null ? "A: b\r\n" : "Implementation-Version: " + declared + "\r\n";
    assertThat(rows(read(file, Map.of(MANIFEST, manifest + "\r\nName: x\r\nB: c\r\n"))))
        .containsExactly("null " + expected + " " + file);
  }

  @Test
  void aManifestNamesFurtherJars() throws IOException {
    assertThat(
            read("app.jar", Map.of(MANIFEST, "Class-Path: lib/a%20b.jar /opt/c+d.jar\n"))
                .classPath())
        .containsExactly(folder.resolve("lib/a b.jar").toFile(), new File("/opt/c+d.jar"));
  }
}
