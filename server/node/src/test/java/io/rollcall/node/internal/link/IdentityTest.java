package io.rollcall.node.internal.link;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.node.internal.reach.AppCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IdentityTest {
  @Test
  void theDefaultServiceIsTheRealMainClass(@TempDir Path folder) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Main-Class", "org.boot.Launcher");
    manifest.getMainAttributes().putValue("Start-Class", "com.shop.Main");
    Path jar = folder.resolve("my app.jar");
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();

    assertThat(AppCode.mainClass(jar + " --password x", jar.toString())).isEqualTo("com.shop.Main");
    assertThat(AppCode.mainClass("com.shop.Tool --password x", jar.toString()))
        .isEqualTo("com.shop.Tool");
    assertThat(AppCode.mainClass("shop/com.shop.Main", "")).isEqualTo("com.shop.Main");
    assertThat(AppCode.mainClass("", "")).isEqualTo("java");
  }
}
