package io.rollcall.tck.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.rollcall.tck.harness.Chromium;
import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ConditionFactory;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** A headless Chromium from the PATH. Without one a test is skipped, or under CI fails. */
final class Browser implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofSeconds(60);

  final ChromeDriver driver;

  Browser() {
    assumeTrue(Chromium.isInstalled() || System.getenv("CI") != null, "Chromium is not installed.");
    driver = Chromium.start();
  }

  /** Loads the page afresh. The link is what follows {@code #/}. */
  void open(ServerProcess server, String link) {
    driver.get("about:blank");
    driver.get("http://" + server.address() + "/#/" + link);
  }

  static String link(String view, String key, String value) {
    return view + "?" + key + "=" + URLEncoder.encode(value, UTF_8);
  }

  /** Clicks the button, link or summary that has this text, once there is one. */
  void click(String text) {
    By place =
        By.xpath(
            "//*[self::button or self::a or self::summary][normalize-space() = '" + text + "']");
    waiting().untilAsserted(() -> driver.findElement(place).click());
  }

  void type(CharSequence... keys) {
    driver.switchTo().activeElement().sendKeys(keys);
  }

  List<String> texts(String selector) {
    return ((List<?>)
            driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(each => each.innerText)",
                selector))
        .stream().map(String::valueOf).toList();
  }

  /** Waits until what the selector finds has all these texts. */
  void shows(String selector, String... parts) {
    waiting()
        .untilAsserted(
            () ->
                assertThat(String.join("\n", texts(selector)))
                    .as(() -> selector + " of " + texts("body"))
                    .contains(parts));
  }

  /** What scripts and the content security policy have complained of since the last call. */
  List<String> complaints() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .filter(message -> !message.contains("Failed to load resource"))
        .toList();
  }

  /** For a person to look at; kept in {@code target/screenshots}. */
  void picture(String name) throws IOException {
    Files.write(
        Files.createDirectories(Path.of("target", "screenshots")).resolve(name + ".png"),
        driver.getScreenshotAs(OutputType.BYTES));
  }

  void emulate(int width, String colours) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", false));
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", colours))));
  }

  static ConditionFactory waiting() {
    return await()
        .atMost(PATIENCE)
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(200))
        .ignoreExceptionsInstanceOf(WebDriverException.class);
  }

  @Override
  public void close() {
    driver.quit();
  }
}
