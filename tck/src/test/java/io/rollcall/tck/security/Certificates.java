package io.rollcall.tck.security;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.tck.harness.ChildJvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;

/** Self-signed certificates, made with the JDK's keytool. */
final class Certificates {
  private static final String SECRET = "changeit";

  private Certificates() {}

  /** Writes NAME.pem and NAME.key for the host localhost, and gives the former. */
  static Path make(Path folder, String name) throws Exception {
    Path file = folder.resolve(name + ".p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    try (ChildJvm tool =
        ChildJvm.start(
            new ProcessBuilder(
                keytool,
                "-genkeypair",
                "-keyalg",
                "EC",
                "-alias",
                name,
                "-dname",
                "CN=" + name,
                "-ext",
                "san=dns:localhost",
                "-keystore",
                file.toString(),
                "-storepass",
                SECRET))) {
      assertThat(tool.awaitExit(GuardedServer.PATIENCE)).as(tool::output).isZero();
    }
    KeyStore store = KeyStore.getInstance(file.toFile(), SECRET.toCharArray());
    Files.writeString(
        folder.resolve(name + ".key"),
        pem("PRIVATE KEY", store.getKey(name, SECRET.toCharArray()).getEncoded()));
    return Files.writeString(
        folder.resolve(name + ".pem"), pem("CERTIFICATE", store.getCertificate(name).getEncoded()));
  }

  private static String pem(String label, byte[] bytes) {
    return "-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
        .formatted(label, Base64.getMimeEncoder().encodeToString(bytes));
  }
}
