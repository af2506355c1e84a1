package io.rollcall.internal.gateway.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.internal.engines.jdbc.DatabaseLogin;
import io.rollcall.internal.engines.jdbc.Drivers;
import io.rollcall.internal.engines.jdbc.SourceConfig;
import io.rollcall.internal.protocol.Setting;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ConfigurationTest {
  private static final String WHOLE =
      """
      [store]
      url = "jdbc:postgresql://db/rollcall"

      [catalogs.Shop]  # Bücher
      url = "jdbc:mysql://db/shop"
      user = "rené"
      password = "a$${b}${SECRET}"
      rules = ["public.order*", "@more.rules"]
      writable = false
      timeout_ms = "${WAIT}"

      [defaults]
      partial_results = true
      node_timeout_ms = 2_500
      """;
  private static final String USER =
      "[users.ada]\npassword_hash = 'pbkdf2-sha256:1000:%s:%s'\n"
          .formatted("a".repeat(22), "b".repeat(43));
  private static final String SOURCE = "[catalogs.c]\nurl = 'jdbc:sqlite:c.db'\n";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "UTF-8, false, LF",
    "UTF-8, true, CRLF",
    "UTF-8, false, CR",
    "UTF-16LE, true, CRLF",
    "UTF-16BE, true, LF"
  })
  void readsAFileHoweverItWasSaved(Charset charset, boolean mark, String ending)
      throws IOException {
    Files.writeString(folder.resolve("more.rules"), "# not these\n!public.orders_tmp\n");
    String text = WHOLE.replace("\n", ending.replace("CR", "\r").replace("LF", "\n"));
    Configuration read = read(((mark ? "\uFEFF" : "") + text).getBytes(charset));

    assertThat(read.store())
        .isEqualTo(new DatabaseLogin("jdbc:postgresql://db/rollcall", null, null));
    SourceConfig shop = read.sources().get(0);
    assertThat(shop.name()).isEqualTo("Shop");
    assertThat(shop.login())
        .isEqualTo(new DatabaseLogin("jdbc:mysql://db/shop", "rené", "a${b}\"$1\\${x}"));
    assertThat(shop.rules().admits("public", "orders")).isTrue();
    assertThat(shop.rules().admits("public", "orders_tmp")).isFalse();
    assertThat(shop.timeout()).isEqualTo(Duration.ofMillis(750));
    assertThat(read.defaults().flag(Setting.PARTIAL_RESULTS)).isTrue();
    assertThat(read.defaults().millis(Setting.NODE_TIMEOUT_MS)).isEqualTo(2500);
    assertThat(read.toString()).doesNotContain("$1");
  }

  @Test
  void noRulesMeansAllAndAnEmptyListNone() throws IOException {
    assertThat(read(new byte[0])).isEqualTo(Configuration.EMPTY);
    assertThat(read(SOURCE.getBytes(UTF_8)).sources().get(0).rules().admits("a", "b")).isTrue();
    assertThat(
            read((SOURCE + "rules = []").getBytes(UTF_8)).sources().get(0).rules().admits("a", "b"))
        .isFalse();
  }

  static Stream<Arguments> mistakes() {
    return Stream.of(
        Arguments.of("\n[catalog.c]", 2, "the top level has no key 'catalog'"),
        Arguments.of(SOURCE + "pasword = 'hunter2'", 3, "[catalogs.c] has no key 'pasword'"),
        Arguments.of("\n[catalogs.c]\nuser = 'u'", 2, "[catalogs.c] needs the key url"),
        Arguments.of(
            "[catalogs]\nurl = 'hunter2'", 2, "belongs in a section such as [catalogs.NAME]"),
        Arguments.of("[[catalogs]]", 1, "must be a section"),
        Arguments.of("[catalogs.Rollcall]", 1, "already a catalog 'rollcall'"),
        Arguments.of(SOURCE + "[catalogs.C]", 3, "already a catalog 'c'"),
        Arguments.of("[catalogs.'a.b']", 1, "only letters"),
        Arguments.of(
            "[catalogs.c]\nurl = 'postgres://u:hunter2@db/x'", 2, "no driver takes this url"),
        Arguments.of(
            "[catalogs.c]\nurl = 'jdbc:postgresql://u:hunter2@db/x'",
            2,
            "no driver takes this url"),
        Arguments.of("[store]\nurl = 'jdbc:mariadb://db/x?password=hunter2'", 2, "the store's url"),
        Arguments.of("[store]\nuser = 'u'", 1, "[store] needs the key url"),
        Arguments.of(SOURCE + "password = hunter2", 3, "text needs quotes"),
        Arguments.of(SOURCE + "password = 'x' hunter2", 3, "not valid TOML"),
        Arguments.of(SOURCE + "password = \"hunter2", 3, "not valid TOML"),
        Arguments.of(SOURCE + "password = \"a\\hunter2\"", 3, "double a backslash"),
        Arguments.of(SOURCE + "password = “hunter2”", 3, "straight quotes"),
        Arguments.of(SOURCE + "password = 2", 3, "password must be text"),
        Arguments.of(SOURCE + "password = '${hunter2'", 3, "$${"),
        Arguments.of(SOURCE + "password = '${UNSET}'", 3, "variable UNSET is not set"),
        Arguments.of(SOURCE + "url = 'hunter2'", 3, "previously defined"),
        Arguments.of(SOURCE + "rules = 'a.b'", 3, "rules must be a list"),
        Arguments.of(SOURCE + "rules = [\n'a.b',\n# why\n'my-app.*']", 6, "my-app.*"),
        Arguments.of(SOURCE + "rules = ['@absent']", 3, "does not exist"),
        Arguments.of(SOURCE + "timeout_ms = 0", 3, "whole number from 1"),
        Arguments.of(SOURCE + "writable = 1", 3, "writable must be true or false"),
        Arguments.of("[users.ada]\npassword_hash = 'hunter2'", 2, "rollcall hash-password"),
        Arguments.of("[users.ada]\npassword = 'hunter2'", 2, "has no key 'password'"),
        Arguments.of(USER, 1, "needs rules"),
        Arguments.of(USER + "role = 'root'", 3, "reader, writer or admin"),
        Arguments.of(USER + "rules = ['carts']", 3, "carts"),
        Arguments.of("[node_tokens]\ntoken = 'hunter2'", 1, "written [[node_tokens]]"),
        Arguments.of(
            "[[node_tokens]]\ntoken = 'a'\n[[node_tokens]]\ntoken = 'hunter2 x'",
            4,
            "without blanks"),
        Arguments.of(
            "[[node_tokens]]\nservices = ['web']", 1, "[[node_tokens]] needs the key token"),
        Arguments.of("[tls]", 1, "needs the key certificate"),
        Arguments.of("[tls]\ncertificate = 'rollcall.toml'\nkey = 'k'", 1, "holds no certificate"),
        Arguments.of("[limits]\nstatements = 0", 2, "from 1 to"),
        Arguments.of("[defaults]\npushdown = true", 2, "push_down"),
        Arguments.of("[defaults]\n\npush_down = 7", 3, "true or false"));
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void aMistakeHasItsFileLineAndCause(String text, int line, String cause) {
    assertThatThrownBy(() -> read(text.getBytes(UTF_8)))
        .hasMessageStartingWith(folder.resolve("rollcall.toml") + ", line " + line + ": ")
        .hasMessageContaining(cause)
        .hasMessageNotContaining("unter2")
        .hasNoCause();
  }

  @Test
  void anotherEncodingIsNotGuessed() {
    assertThatThrownBy(() -> read((SOURCE + "user = 'rené'").getBytes(ISO_8859_1)))
        .hasMessageEndingWith("line 3: this is not UTF-8 text; save the file as UTF-8.");
  }

  private Configuration read(byte[] bytes) throws IOException {
    return Configuration.read(
        Files.write(folder.resolve("rollcall.toml"), bytes),
        Map.of("SECRET", "\"$1\\${x}", "WAIT", "750"),
        new Drivers(List.of()));
  }
}
