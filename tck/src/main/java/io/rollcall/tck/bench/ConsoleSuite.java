package io.rollcall.tck.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.rollcall.tck.harness.Chromium;
import java.io.IOException;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.DoubleStream;
import org.openqa.selenium.chrome.ChromeDriver;

/** How soon the console is of use with a large fleet and a large result, by the browser's clock. */
final class ConsoleSuite {
  private static final int LOADS = 5;
  private static final String MILLION =
      "SELECT n, 'row ' || n AS name, n * 0.5 AS half FROM generate_series(1, 1000000) AS s(n)";

  /** Gives the time at which the page first showed what the selector finds. */
  private static final String SHOWN =
      """
      while (!document.querySelector(arguments[0])) await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      return performance.now();""";

  private ConsoleSuite() {}

  static void run(Report report) throws IOException, SQLException {
    try (ThousandNodes fleet = new ThousandNodes();
        Connection sql = fleet.server.connect()) {
      ThousandNodes.awaitHistory(sql);
      ChromeDriver browser = Chromium.start();
      try {
        String page = "http://" + fleet.server.address() + "/#/";
        double[] loads = new double[LOADS];
        for (int load = 0; load < LOADS; load++) {
          browser.get("about:blank");
          browser.get(page);
          loads[load] = millis(browser, SHOWN, ".fleet .spark");
        }
        report.figure("The fleet of 1,000 nodes is shown, first time, ms", loads[0]);
        report.figure(
            "The same, median of " + LOADS, DoubleStream.of(loads).sorted().toArray()[LOADS / 2]);
        browser.get(page + "sql?q=" + URLEncoder.encode(MILLION, UTF_8));
        millis(browser, SHOWN, ".CodeMirror-focused");
        double clicked =
            millis(
                browser,
                """
                window.longest = 0;
                new PerformanceObserver((tasks) => tasks.getEntries().forEach((task) => (longest = Math.max(longest, task.duration))))
                  .observe({ type: "longtask" });
                document.querySelector("button.primary").click();
                return performance.now();""");
        report.figure(
            "A result of a million rows is shown, ms",
            millis(browser, SHOWN, ".result tbody tr") - clicked);
        report.figure(
            "The page's longest freeze meanwhile, ms; 0 is under 50",
            millis(browser, "return longest"));
      } finally {
        browser.quit();
      }
    }
  }

  private static double millis(ChromeDriver browser, String script, Object... arguments) {
    return ((Number) requireNonNull(browser.executeScript(script, arguments))).doubleValue();
  }
}
