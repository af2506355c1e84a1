package io.rollcall.tck.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.rollcall.node.Node;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Cookie;
import org.openqa.selenium.Keys;

/** The editor, logins and the page's guards, in a real browser. */
class ConsoleIT {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";
  private static final String RUN = Keys.chord(Keys.CONTROL, Keys.ENTER);

  @AutoClose private static Browser browser;
  @AutoClose private static ServerProcess server;

  @BeforeAll
  static void start() {
    browser = new Browser();
    server = ServerProcess.start();
  }

  @AfterEach
  void nothingComplained() {
    assertThat(browser.complaints()).isEmpty();
  }

  @Test
  void aLinkHoldsAStatementAndDoesNotRunIt() throws Exception {
    edit("CREATE TABLE from_link AS SELECT 1 AS n");
    browser.driver.navigate().refresh();
    browser.shows(".CodeMirror", "from_link");
    browser.shows("aside", "jvm.threads");
    assertThat(hasTable("from_link")).isFalse();
    browser.type(RUN);
    browser.shows(".result", "1 row written");
    browser.shows("aside", "public.from_link");
    browser.click("Fleet");
    browser.shows("main", "rollcall attach PID --server " + server.address());
    browser.picture("fleet-empty");
    browser.driver.navigate().back();
    browser.shows(".CodeMirror", "from_link");
  }

  @Test
  void theEditorCompletesMarksAndCancels() throws Exception {
    edit("SELECT 1;\nSELECT 'a;b',\n  nmae FROM jvm.threads");
    browser.type(Keys.chord(Keys.CONTROL, Keys.END), RUN);
    browser.shows(".result", "42703", "line 3, column 3");
    assertThat(browser.texts(".mistake")).containsExactly("nmae");
    browser.type(" WHERE lock_o", Keys.chord(Keys.CONTROL, Keys.SPACE));
    browser.shows(".CodeMirror-hints", "lock_owner_id");
    browser.picture("editor-error");

    edit("SELECT count(*) FROM jvm.cpu_samples('5 minutes')");
    browser.type(RUN);
    Browser.waiting().until(() -> running("%cpu_samples('5%"));
    browser.type(Keys.ESCAPE);
    browser.shows(".result", "Cancelled");
    Browser.waiting().until(() -> !running("%cpu_samples('5%"));

    edit("SELECT state, count(*) FROM jvm.threads GROUP BY 1");
    browser.click("Explain analyze");
    browser.shows(".result", "jvm.threads", "server");
    browser.picture("editor-explain");
  }

  @Test
  void aResultIsATableAChartOrAFlameGraph(@TempDir Path downloads) throws Exception {
    edit("SET time_zone = 'Asia/Tokyo'");
    browser.type(RUN);
    browser.shows(".result", "Done");
    replace(
        "SELECT TIMESTAMPTZ '2026-01-01 00:00Z' + n * INTERVAL '1 minute' AS time, 9007199254740993 AS big, '=1+1' AS f, n * n AS squares FROM generate_series(1, 1000000) AS s(n) WHERE n < 40000");
    browser.shows(
        ".result", "2026-01-01 09:01:00+09", "9007199254740993", "Only the first 10,000 rows");
    browser.picture("editor-table");
    browser.driver.executeCdpCommand(
        "Browser.setDownloadBehavior",
        Map.of("behavior", "allow", "downloadPath", downloads.toString()));
    browser.click("Download these rows");
    Browser.waiting().until(() -> Files.exists(downloads.resolve("rollcall.csv")));
    assertThat(Files.readAllLines(downloads.resolve("rollcall.csv")))
        .hasSize(10_001)
        .contains("2026-01-01 09:01:00+09,9007199254740993,\"'=1+1\",1");
    browser.click("Chart");
    Browser.waiting().until(() -> browser.texts(".chart canvas").size() == 2);
    browser.picture("editor-chart");

    replace(
        "SELECT * FROM (VALUES (E'a.B.leaf(B.java:1)\\na.B.main(B.java:2)', 30), ('a.B.main(B.java:3)', 10)) AS s(stack, cpu_ms)");
    browser.shows(".result", "2 rows");
    browser.click("Flame graph");
    assertThat(browser.texts(".flame button")).containsExactly("all", "B.main", "B.leaf");
    browser.driver.findElement(By.cssSelector(".result input")).sendKeys("leaf");
    browser.shows(".result", "75.0% match");
    browser.click("B.leaf");
    assertThat(browser.texts(".flame .zoomed")).containsExactly("B.leaf");
    browser.click("Save as table");
    browser.type(RUN);
    browser.shows(".result", "2 rows written");
  }

  @Test
  @SuppressWarnings("try")
  void otherPeoplesMarkupStaysText() throws Exception {
    Thread named = new Thread(() -> LockSupport.parkNanos(Browser.PATIENCE.toNanos()), MARKUP);
    named.start();
    try (Node node = Node.builder().server(server.address()).id(MARKUP).service(MARKUP).start()) {
      browser.open(server, "");
      browser.shows(".fleet a", MARKUP);
      assertNoMarkup();
      browser.open(server, Browser.link("node", "name", MARKUP) + "&tab=Threads");
      browser.click("Take a thread dump");
      browser.shows(".threads", MARKUP);
      assertNoMarkup();
      edit(
          "SELECT now() AS time, name AS stack, 1 AS \""
              + MARKUP
              + "\" FROM jvm.threads WHERE name LIKE '<img%'");
      browser.type(RUN);
      for (String form : List.of("Table", "Chart", "Flame graph")) {
        browser.click(form);
        browser.shows(
            form.equals("Chart") ? ".u-legend" : form.equals("Table") ? "th" : ".flame",
            "<img src=x onerror=alert");
        assertNoMarkup();
      }
      replace("SELECT CAST('" + MARKUP + "' AS INTEGER)");
      browser.shows(".result .error", MARKUP);
      assertNoMarkup();
    } finally {
      named.interrupt();
    }
  }

  @Test
  void servesTheDriverAndTheConsoleAndNoOtherFile() throws Exception {
    assertThat(get("/rollcall-driver.jar").body())
        .isEqualTo(Files.readAllBytes(ServerProcess.home().resolve("rollcall-driver.jar")));
    assertThat(get("/").headers().firstValue("Content-Security-Policy").orElseThrow())
        .startsWith("default-src 'none'")
        .doesNotContain("unsafe");
    for (String path :
        List.of(
            "/ServedFiles.class",
            "/console/../META-INF/MANIFEST.MF",
            "/console/lib",
            "/console/none.js")) {
      assertThat(get(path).statusCode()).as(path).isEqualTo(404);
    }
  }

  private static HttpResponse<byte[]> get(String path) throws Exception {
    return HttpClient.newHttpClient()
        .send(
            HttpRequest.newBuilder(URI.create("http://" + server.address() + path)).build(),
            HttpResponse.BodyHandlers.ofByteArray());
  }

  @Test
  void aPageOfAnotherOriginRunsNoStatement() throws Exception {
    HttpServer other =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    other.createContext(
        "/",
        exchange -> {
          exchange.getResponseHeaders().add("Content-Type", "text/html");
          exchange.sendResponseHeaders(200, 0);
          exchange.close();
        });
    other.start();
    try {
      browser.driver.get("http://127.0.0.1:" + other.getAddress().getPort() + "/");
      post(
          "http://" + server.address() + "/console/api/sql",
          "CREATE TABLE foreign_page AS SELECT 1 AS n");
      // A name that its owner has pointed at our address.
      browser.driver.get("http://page.test:" + server.port() + "/");
      browser.shows("body", "[console] hosts");
      post("/console/api/sql", "CREATE TABLE foreign_page AS SELECT 1 AS n");
      assertThat(hasTable("foreign_page")).isFalse();
      edit("");
      post("/console/api/sql", "CREATE TABLE own_page AS SELECT 1 AS n");
      assertThat(hasTable("own_page")).isTrue();
    } finally {
      other.stop(0);
    }
  }

  @Test
  void aReaderLogsInSeesOnlyWhatTheRulesAdmitAndLogsOut(@TempDir Path folder) throws Exception {
    String hash;
    try (ChildJvm command = ChildJvm.start(ServerProcess.command("hash-password"))) {
      command.send("correct horse");
      hash = command.awaitLine("", Browser.PATIENCE);
    }
    Path configuration =
        Files.writeString(
            folder.resolve("rollcall.toml"),
            "[users.ada]\npassword_hash = '" + hash + "'\nrules = ['cluster.nodes', 'public.*']\n");
    try (ServerProcess guarded = ServerProcess.startWith(configuration, Map.of())) {
      browser.open(guarded, "");
      browser.shows("h1", "Log in");
      browser.type("ada", Keys.TAB, "wrong", Keys.ENTER);
      browser.shows(".error", "wrong");
      browser.picture("login");
      browser.type(Keys.chord(Keys.CONTROL, "a"), "correct horse");
      Browser.waiting()
          .untilAsserted(
              () -> {
                if (browser.texts(".who").isEmpty()) {
                  browser.driver.findElement(By.cssSelector("form button")).click();
                }
                assertThat(browser.texts(".who")).containsExactly("ada");
              });
      browser.shows(".refused", "cluster.alerts");
      browser.shows("main", "jvm.history", "server");
      browser.picture("fleet-reader");
      browser.open(guarded, Browser.link("sql", "q", "CREATE TABLE t AS SELECT 1 AS n"));
      browser.click("Run");
      browser.shows(".result .refused", "reader");

      Cookie ticket = browser.driver.manage().getCookieNamed("rollcall_ticket");
      browser.click("Log out");
      browser.shows("h1", "Log in");
      browser.driver.manage().addCookie(ticket);
      browser.open(guarded, "");
      browser.shows("h1", "Log in");
    }
  }

  private static void edit(String sql) {
    browser.open(server, Browser.link("sql", "q", sql));
    Browser.waiting().until(() -> !browser.texts(".CodeMirror-focused").isEmpty());
  }

  private static void replace(String sql) {
    browser.driver.executeScript(
        "const editor = document.querySelector('.CodeMirror').CodeMirror; editor.setValue(arguments[0]); editor.focus()",
        sql);
    browser.type(RUN);
  }

  private static void post(String url, String sql) {
    browser.driver.executeScript(
        "return fetch(arguments[0], {method: 'POST', mode: 'no-cors', body: JSON.stringify({sql: arguments[1]})}).then(() => 1, () => 0)",
        url,
        sql);
  }

  private static void assertNoMarkup() {
    assertThat(browser.texts("main img")).isEmpty();
  }

  private static boolean hasTable(String name) throws SQLException {
    return hasRows("SELECT 1 FROM information_schema.tables WHERE table_name = '" + name + "'");
  }

  private static boolean running(String pattern) throws SQLException {
    return hasRows(
        "SELECT 1 FROM cluster.processlist WHERE query LIKE '"
            + pattern.replace("'", "''")
            + "' AND query NOT LIKE '%processlist%'");
  }

  private static boolean hasRows(String sql) throws SQLException {
    try (Connection connection = server.connect();
        Statement statement = connection.createStatement()) {
      return statement.executeQuery(sql).next();
    }
  }
}
