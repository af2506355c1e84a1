package io.rollcall.tck.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.tck.engines.Console;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(240)
class CreatorsRightsIT {
  /** Of "x", with few rounds, since each restart checks it again. */
  private static final String HASH =
      "pbkdf2-sha256:1000:MDEyMzQ1Njc4OWFiY2RlZg:_X9S2Mwm1REvqIvFiD2Q4z8UsKrbhgi7qZ2jzSKV4Wc";

  private static final String ALL = "'app.*', 'public.*', 'cluster.*', 'jvm.*'";

  @Test
  void aRunHasItsCreatorsRightsAsTheyAreThen(@TempDir Path folder) throws Exception {
    try (Lab lab =
        new Lab(folder, folder.resolve("data"), users(user("ann", "writer", ALL)), login("root"))) {
      lab.sql.update("CREATE TABLE source AS SELECT 1 AS n");
      try (Console ann = new Console(lab.url() + login("ann"))) {
        ann.update("CREATE TABLE h APPEND EVERY '15 seconds' AS SELECT * FROM source");
        ann.update("CREATE ALERT a EVERY '15 seconds' WHEN (SELECT * FROM source WHERE n > 1)");
        assertThat(ann.failure("BACKUP TO 'b'")).startsWith("42501");
        assertThat(ann.failure("ALTER TABLE jvm.history PAUSE")).startsWith("42501");
      }

      Map<String, String> reasons = new LinkedHashMap<>();
      reasons.put(
          user("ann", "writer", ALL + ", '!public.source'"),
          "rights of user ann. There is no table public.source");
      reasons.put(user("ann", "reader", ALL), "User ann is a reader");
      reasons.put("", "Its creator ann is no longer a user");
      for (Map.Entry<String, String> each : reasons.entrySet()) {
        lab.restart(Duration.ZERO, users(each.getKey()));
        lab.pass(15);
        assertThat(lab.sql.value("SELECT state, failure FROM cluster.schedules WHERE name = 'h'"))
            .startsWith("failing|")
            .contains(each.getValue());
        assertThat(lab.sql.value("SELECT state, failure FROM cluster.alerts"))
            .startsWith("unknown|")
            .contains(each.getValue());
      }
      assertThat(lab.sql.value("SELECT count(*) FROM h")).isEqualTo("1");

      try (Console bob = new Console(lab.url() + login("bob"))) {
        assertThat(bob.value("SELECT failure FROM cluster.alerts"))
            .contains("admin")
            .doesNotContain("ann");
        assertThat(bob.rows("SELECT name FROM cluster.schedules")).isEmpty();
        for (String statement :
            List.of(
                "DROP ALERT a",
                "ALTER ALERT a PAUSE",
                "SHOW CREATE ALERT a",
                "CREATE OR REPLACE ALERT a EVERY '1 hour' WHEN (SELECT 1)",
                "CREATE ALERT b EVERY '1 hour' WHEN (SELECT 1) CAPTURE (SELECT 1 AS n) INTO t")) {
          assertThat(bob.failure(statement)).as(statement).startsWith("42501");
        }
        assertThat(bob.failure("ALTER TABLE h PAUSE")).startsWith("42P01");
      }

      lab.restart(Duration.ZERO, users(user("ann", "writer", ALL)));
      lab.pass(15);
      assertThat(lab.sql.value("SELECT count(*) FROM h")).isEqualTo("2");
      assertThat(lab.sql.value("SELECT state FROM cluster.alerts")).isEqualTo("ok");
    }
  }

  private static String users(String more) {
    return Lab.NO_HISTORY
        + user("root", "admin", "'*.*'")
        + user("bob", "writer", "'cluster.*'")
        + more;
  }

  private static String user(String name, String role, String rules) {
    return "[users.%s]\npassword_hash = '%s'\nrole = '%s'\nrules = [%s]\n"
        .formatted(name, HASH, role, rules);
  }

  private static String login(String user) {
    return "?password=x&user=" + user;
  }
}
