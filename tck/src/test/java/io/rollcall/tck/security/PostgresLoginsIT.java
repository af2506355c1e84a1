package io.rollcall.tck.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.internal.gateway.security.PasswordHash;
import io.rollcall.tck.engines.Console;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Logins through PostgreSQL's protocol, over TLS. {@link LoginsIT} has those in clear. */
@Timeout(180)
class PostgresLoginsIT {
  /** With a no-break space and a ligature, which SASLprep changes. */
  private static final String UNUSUAL = "gr\u00FC\u00DF\u00A0\uFB01n";

  @TempDir static Path folder;
  private static Path trusted;
  private static GuardedServer server;

  @BeforeAll
  static void start() throws Exception {
    trusted = Certificates.make(folder, "server");
    byte[] salt = "sixteen bytes...".getBytes(UTF_8);
    byte[] salted =
        SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
            .generateSecret(new PBEKeySpec("older".toCharArray(), salt, 1000, 256))
            .getEncoded();
    Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
    server =
        new GuardedServer(
            folder,
            """
            [users.otto]
            password_hash = 'pbkdf2-sha256:1000:%s:%s'
            role = 'admin'
            [users.uma]
            password_hash = '%s'
            role = 'admin'
            [tls]
            certificate = 'server.pem'
            key = 'server.key'
            """
                .formatted(
                    base64.encodeToString(salt),
                    base64.encodeToString(salted),
                    PasswordHash.of(UNUSUAL).text()));
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "direct"})
  void aVerifierServesScramHoweverTlsBegins(String negotiation) throws SQLException {
    try (Console uma =
        login("uma", UNUSUAL, "&requireAuth=scram-sha-256&sslNegotiation=" + negotiation)) {
      assertThat(uma.value("SELECT current_user")).isEqualTo("uma");
      assertThat(uma.rows("SELECT * FROM generate_series(1, 100000)")).hasSize(100_000);
    }
  }

  @Test
  void theSameVerifierServesOurDriver() throws SQLException {
    DriverManager.getConnection(
            "jdbc:rollcall://localhost:" + server.process.port() + "?tls_ca=" + trusted,
            "uma",
            UNUSUAL)
        .close();
  }

  @Test
  void anOlderHashTakesThePasswordAndNeverAProof() throws SQLException {
    login("otto", "older", "").close();
    assertThatThrownBy(() -> login("otto", "older", "&requireAuth=scram-sha-256"))
        .isInstanceOf(SQLException.class);
    assertThatThrownBy(() -> login("otto", "newer", ""))
        .hasMessageContaining("The user or the password is wrong.");
  }

  @Test
  void guessingIsThrottled() {
    List<String> refusals = new ArrayList<>();
    while (refusals.size() < 30
        && refusals.stream().noneMatch(each -> each.contains("Too many logins"))) {
      assertThatThrownBy(() -> login("bob", "guess", ""))
          .satisfies(refusal -> refusals.add(refusal.getMessage()));
    }
    assertThat(refusals).hasSizeBetween(6, 29);
  }

  @Test
  void clearTextIsRefused() {
    assertThatThrownBy(
            () ->
                DriverManager.getConnection(
                    "jdbc:postgresql://" + server.process.address() + "/rollcall?sslmode=disable",
                    "uma",
                    UNUSUAL))
        .hasMessageContaining("TLS only");
  }

  private static Console login(String user, String password, String more) throws SQLException {
    return new Console(
        DriverManager.getConnection(
            "jdbc:postgresql://localhost:%d/rollcall?sslmode=verify-full&sslrootcert=%s%s"
                .formatted(server.process.port(), trusted, more),
            user,
            password));
  }
}
