package io.rollcall.node.internal.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.node.internal.secret.Secrets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "DB_PASSWORD",
        "PGPASSWORD",
        "MYSQL_PWD",
        "spring.datasource.password",
        "AWS_SECRET_ACCESS_KEY",
        "apiKey",
        "APIKEY",
        "ROLLCALL_TOKEN",
        "javax.net.ssl.keyStorePassword",
        "keystorePass",
        "storepass",
        "SENTRY_DSN",
        "sasl.jaas.config",
        "SIGNING_KEY_V2",
        "redis.auth",
        "GOOGLE_CREDENTIALS"
      })
  void theseNamesLookSecret(String name) {
    assertThat(Secrets.isSecret(name)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "PWD",
        "OLDPWD",
        "PATH",
        "user.name",
        "javax.net.ssl.keyStore",
        "KEYBOARD",
        "author",
        "bypass.cache",
        "PING_MS"
      })
  void theseDoNot(String name) {
    assertThat(Secrets.isSecret(name)).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      postgres://ada:hunter2@db:5432/shop | postgres://ada:****@db:5432/shop
      redis://:p@ss/w@cache:6379 | redis://:****@cache:6379
      https://0123456789abcdef0123456789@git.test/r | https://****@git.test/r
      jdbc:oracle:thin:ada/hunter2@db:1521 | jdbc:oracle:thin:ada/****@db:1521
      jdbc:mysql://db/shop?user=a&password=x;y&ssl=true | jdbc:mysql://db/shop?user=a&password=****&ssl=true
      jdbc:sqlserver://db;password=x&y;encrypt=true | jdbc:sqlserver://db;password=****;encrypt=true
      jdbc:sqlserver://db;password={x;y} | jdbc:sqlserver://db;password=****
      app.jar --db.password=two words --port=80 | app.jar --db.password=**** --port=80
      app.jar --api-key hunter2 --port 80 | app.jar --api-key **** --port 80
      -Xmx1g -Dpass=x -Dmode=fast | -Xmx1g -Dpass=**** -Dmode=fast
      -javaagent:node.jar=server=a:1,token=x,y -Xmx1g | -javaagent:node.jar=server=a:1,token=**** -Xmx1g
      {"db":{"password":"a\\"b","user":"ada"}} | {"db":{"password":****,"user":"ada"}}
      db app:hunter2@tcp(db:3306)/shop | db app:****@tcp(db:3306)/shop
      header Bearer abc.def.ghi | header Bearer ****
      -----BEGIN RSA PRIVATE KEY----- MIIE | ****
      https://auth:8443/login?next=home | https://auth:8443/login?next=home
      /opt/lib/secret-sauce.jar:/opt/lib/b.jar | /opt/lib/secret-sauce.jar:/opt/lib/b.jar
      """)
  void secretsWithinTextAreHidden(String text, String shown) {
    assertThat(Secrets.maskWithin(text)).isEqualTo(shown);
  }

  @Test
  void anArgumentIsHiddenToItsEnd() {
    assertThat(Secrets.maskValue("password=a -b")).isEqualTo("password=****");
  }

  @Test
  @Timeout(60)
  void hugeValuesAreNoBurden() {
    for (String part : List.of("a", "a=", "-a ", "://a:", "a.b", " ", "://")) {
      String text = "@ " + part.repeat(200_000);
      assertThat(Secrets.maskWithin(text)).isEqualTo(text);
    }
  }
}
