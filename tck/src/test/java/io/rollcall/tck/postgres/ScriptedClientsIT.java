package io.rollcall.tck.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Programs in other languages, each of which asserts what it gets. */
@Timeout(400)
class ScriptedClientsIT {
  private static final String PYTHON = System.getProperty("rollcall.test.python", "python3");

  @ParameterizedTest
  @CsvSource({
    "with_psycopg.py, psycopg",
    "with_psycopg2.py, psycopg2",
    "with_sqlalchemy.py, 'sqlalchemy, pandas, psycopg2'",
    "with_pgcli.py, pgcli"
  })
  void python(String script, String modules) throws Exception {
    Served.needs(new ProcessBuilder(PYTHON, "-c", "import " + modules));
    assertThat(Served.run(Served.client(PYTHON, Served.script(script)))).contains("all held");
  }

  @Test
  void nodePostgres() throws Exception {
    ProcessBuilder probe = new ProcessBuilder("node", "-e", "require('pg')");
    ProcessBuilder client = Served.client("node", Served.script("with_node_postgres.js"));
    for (ProcessBuilder each : List.of(probe, client)) {
      each.environment()
          .put("NODE_PATH", System.getProperty("rollcall.test.node_path", "/usr/share/nodejs"));
    }
    Served.needs(probe);
    assertThat(Served.run(client)).contains("all held");
  }

  @Test
  @Tag("long")
  void superset(@TempDir Path home) throws Exception {
    String python = System.getProperty("rollcall.test.superset", "python3");
    Served.needs(new ProcessBuilder(python, "-c", "import superset"));
    ProcessBuilder client = Served.client(python, Served.script("with_superset.py"));
    client.environment().put("SUPERSET_HOME", home.toString());
    assertThat(Served.run(client)).contains("all held");
  }
}
