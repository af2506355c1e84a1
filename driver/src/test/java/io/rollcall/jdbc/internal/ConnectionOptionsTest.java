package io.rollcall.jdbc.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionOptionsTest {
  @Test
  void readsHostsPathAndOptions() throws SQLException {
    ConnectionOptions options =
        ConnectionOptions.parse(
            "jdbc:rollcall://a,b.example:1,[::1]:2/rollcall/my%20app?Push_Down=off&tls=false&password=a%26b",
            null);
    assertThat(options.servers().stream().map(HttpSocket::name))
        .containsExactly("a:8765", "b.example:1", "[::1]:2");
    assertThat(options.properties())
        .isEqualTo(
            Map.of(
                "catalog",
                "rollcall",
                "schema",
                "my app",
                "push_down",
                "false",
                "password",
                "a&b"));
    assertThat(options.displayUrl()).endsWith("?Push_Down=off&tls=false");
  }

  @Test
  void theUrlWinsOverPropertiesOfAnyKind() throws SQLException {
    Properties defaults = new Properties();
    defaults.put("user", "ada");
    Properties given = new Properties(defaults);
    given.putAll(Map.of("push_down", false, "node_timeout_ms", "1", "password", ""));
    assertThat(ConnectionOptions.parse("jdbc:rollcall://a?node_timeout_ms=2", given).properties())
        .isEqualTo(Map.of("user", "ada", "push_down", "false", "node_timeout_ms", "2"));
  }

  @ParameterizedTest
  @CsvSource({
    "pushdown, true, 42704",
    "factory, java.lang.Thread, 42704",
    "truststore, a.jks, 42704",
    "push_down, maybe, 22023",
    "tls, maybe, 22023"
  })
  void refusesAnOptionAlikeInUrlAndProperties(String name, String value, String state) {
    Properties given = new Properties();
    given.put(name, value);
    for (SQLException failure :
        List.of(
            refusal("jdbc:rollcall://a", given),
            refusal("jdbc:rollcall://a?" + name + "=" + value, null))) {
      assertThat(failure.getSQLState()).isEqualTo(state);
      assertThat(failure.getMessage()).contains(name);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "//",
        "//a,",
        "//a:0",
        "//a:70000",
        "//a:x",
        "//a/b/c/d",
        "//a\r\nX: y",
        "//ada:hush@a",
        "//a?hush",
        "//a?password=hush%"
      })
  void refusesAMalformedUrlWithoutRepeatingIt(String rest) {
    SQLException failure = refusal("jdbc:rollcall:" + rest, null);
    assertThat(failure.getSQLState()).isEqualTo("08001");
    assertThat(failure.getMessage()).doesNotContain("hush");
  }

  @Test
  void describesEachOptionUnderTheNameThatSetsIt() throws SQLException {
    Map<String, String> values = new HashMap<>();
    for (DriverPropertyInfo info :
        ConnectionOptions.describe("jdbc:rollcall://a?push_down=false&password=hush", null)) {
      assertThat(info.description).isNotBlank();
      assertThat(
              ConnectionOptions.parse("jdbc:rollcall://a?" + info.name + "=1", null)
                  .properties()
                  .keySet())
          .isEqualTo(info.name.startsWith("tls") ? Set.of() : Set.of(info.name));
      values.put(info.name, info.value);
    }
    assertThat(values)
        .containsEntry("push_down", "false")
        .containsEntry("node_timeout_ms", "10000")
        .containsEntry("password", null);
  }

  private static SQLException refusal(String url, Properties given) {
    return catchThrowableOfType(SQLException.class, () -> ConnectionOptions.parse(url, given));
  }
}
