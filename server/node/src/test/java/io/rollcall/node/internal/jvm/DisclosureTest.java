package io.rollcall.node.internal.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.node.internal.table.ScanContext;
import io.rollcall.node.internal.table.Scans;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DisclosureTest {
  private static Disclosure showing(String names) {
    return new Disclosure(names == null ? List.of() : List.of(names.split(";")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "STRIPE_SK",
        "GITHUB_PAT",
        "DB_CREDS",
        "SMTPPASS",
        "OTEL_EXPORTER_OTLP_HEADERS",
        "HOME",
        "JAVA_OPTS",
        "user.name",
        "java.class.path",
        "java.version.secret"
      })
  void aValueIsHiddenWhateverItsName(String name) {
    assertThat(showing(null).variable(name, "Tulip4711")).isEqualTo("****");
    assertThat(showing(null).property(name, "Tulip4711")).isEqualTo("****");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      | java.version | 17.0.1 | 17.0.1
      app.mode | app.mode | fast | fast
      app.* | app.mode | fast | fast
      app.* | application | fast | ****
      app.* | app.password | Tulip4711 | ****
      app.cache.key | app.cache.key | v2 | v2
      * | db.url | postgres://ada:Tulip4711@db | postgres://ada:****@db
      """)
  void showNamesWhatMayBeSeen(String show, String name, String value, String seen) {
    assertThat(showing(show).property(name, value)).isEqualTo(seen);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      | app.jar --user app:pw --verbose | app.jar --user **** --verbose
      | app.jar --stripe.sk=correct horse battery --port=80 | app.jar --stripe.sk=**** --port=****
      | Main Tulip4711 two | Main ****
      | Main -pTulip4711 -u root | Main **** -u ****
      | Main --password --Tulip4711 | Main --password ****
      | Main -Dstripe.sk=x -Duser.timezone=UTC | Main -Dstripe.sk=**** -Duser.timezone=UTC
      | Main --app:pw@db | Main ****
      port;mode | Main --port 80 --mode=a --other b | Main --port 80 --mode=a --other ****
      port | Main --port 80 Tulip4711 | Main --port 80 ****
      port | Main --port=80 Tulip4711 | Main --port=80 ****
      v | Main -v -pTulip4711 | Main -v ****
      * | Main start --token two words --port 80 | Main start --token **** --port 80
      sun.java.command | Main Tulip4711 | Main ****
      """)
  void aCommandLineShowsNamesButNoValues(String show, String line, String seen) {
    assertThat(showing(show).property("sun.java.command", line)).isEqualTo(seen);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      | -Xmx1g -XX:+UseZGC -XX:MaxRAMPercentage=75.0 -ea | -Xmx1g -XX:+UseZGC -XX:MaxRAMPercentage=75.0 -ea
      | -Dstripe.sk=Tulip -Dflag -Dfile.encoding=UTF-8 | -Dstripe.sk=**** -Dflag -Dfile.encoding=UTF-8
      | -Dpin=4711 -XX:OnError=Tulip | -Dpin=**** -XX:OnError=****
      | -Da="Tulip -Db4711" '-Dc=x -Dy' -Xss1m | -Da=**** **** -Xss1m
      | -javaagent:a.jar=key=Tulip -agentlib:jdwp=x | -javaagent:**** -agentlib:****
      javaagent | -javaagent:a.jar=server=b:1,token=Tulip | -javaagent:a.jar=server=b:1,token=****
      app.mode | -Dapp.mode=fast -Dapp.other=x | -Dapp.mode=fast -Dapp.other=****
      """)
  void soDoTheJvmsOptions(String show, String options, String seen) {
    assertThat(showing(show).variable("JAVA_TOOL_OPTIONS", options)).isEqualTo(seen);
  }

  @Test
  @Timeout(60)
  void hugeValuesAreNoBurden() {
    for (String part : List.of("a", "-Da=", "\"", "' ", " --a", "-Da=b c")) {
      String text = part.repeat(100_000);
      assertThat(showing("*").variable("JAVA_TOOL_OPTIONS", text)).isNotEmpty();
      assertThat(showing(null).command(text)).isNotEmpty();
      assertThat(showing(null).within(text)).isNotEmpty();
    }
  }

  @Test
  void aFingerprintFollowsTheValueTheNameAndTheServersKey() {
    try {
      System.setProperty("test.one", "Tulip4711");
      System.setProperty("test.other", "Tulip4711");
      Map<Object, Object> before = fingerprints("key");
      assertThat(before.get("test.one"))
          .isEqualTo(fingerprints("key").get("test.one"))
          .isNotEqualTo(before.get("test.other"))
          .isNotEqualTo(fingerprints("another key").get("test.one"));
      System.setProperty("test.one", "Tulip4712");
      assertThat(fingerprints("key").get("test.one")).isNotEqualTo(before.get("test.one"));
      assertThat(Scans.rows(PropertiesTable.create(showing(null)), "fingerprint"))
          .allMatch(row -> row.get(0) == null);
    } finally {
      System.clearProperty("test.one");
      System.clearProperty("test.other");
    }
  }

  private static Map<Object, Object> fingerprints(String key) {
    ScanContext context = new ScanContext(Scans.context().budget(), key.getBytes(UTF_8));
    return Scans.rows(PropertiesTable.create(showing(null)), context, "name", "fingerprint")
        .stream()
        .collect(Collectors.toMap(row -> row.get(0), row -> row.get(1), (one, other) -> one));
  }
}
