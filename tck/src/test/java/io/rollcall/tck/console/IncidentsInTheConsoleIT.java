package io.rollcall.tck.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.tck.harness.AcmeShop;
import io.rollcall.tck.harness.AcmeShop.Fault;
import io.rollcall.tck.harness.Jdks;
import io.rollcall.tck.harness.ServerProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Incidents of an ordinary Spring Boot service are found by clicking alone. */
@Tag("long")
class IncidentsInTheConsoleIT {
  @TempDir Path folder;
  @AutoClose private final Browser browser = new Browser();
  @AutoClose private ServerProcess server;
  private final List<AcmeShop> shops = new ArrayList<>();

  @AfterEach
  void stopShops() {
    shops.forEach(AcmeShop::close);
  }

  @Test
  void everyViewNamesItsIncident() throws Exception {
    Path configuration =
        Files.writeString(folder.resolve("rollcall.toml"), "[history]\nevery = '2 seconds'\n");
    List<String> arguments = List.of("--config", configuration.toString());
    server = ServerProcess.startIn(folder.resolve("data"), 0, arguments);
    for (Path jar : List.of(AcmeShop.jar(), AcmeShop.jarWithOldLibrary(folder), AcmeShop.jar())) {
      shops.add(AcmeShop.start(Jdks.newest(), jar));
    }
    for (int i = 0; i < shops.size(); i++) {
      shops.get(i).attach(server, "shop-" + (i + 1), "--service", "shop", "--inspect", "com.acme");
    }
    AcmeShop sick = shops.get(1);
    for (Fault fault :
        List.of(
            Fault.STATIC_MAP,
            Fault.DRY_POOL,
            Fault.FULL_QUEUE,
            Fault.HOT_METHOD,
            Fault.LEAKING_SOCKETS)) {
      sick.switchOn(fault);
    }
    execute(
        "CREATE ALERT pool_dry EVERY '2 seconds' WHEN (SELECT node_id FROM jvm.hikari_pools WHERE waiting > 0) CAPTURE (SELECT * FROM jvm.threads) INTO pool_dry_threads");
    execute("CREATE TABLE pool_history APPEND EVERY '5 seconds' AS SELECT * FROM jvm.hikari_pools");

    browser.open(server, "");
    browser.shows(".entries", "firing", "pool_dry");
    Browser.waiting().until(() -> browser.texts(".fleet tr:nth-child(2) .odd").size() >= 3);
    assertThat(browser.texts(".fleet td:first-child").get(0)).isEqualTo("shop-2");
    browser.picture("fleet");
    browser.click("What it captured");
    browser.shows("main", "Newest rows", "shop-2", "pool_history");
    browser.picture("alerts");

    findIncidentsOf(sick);
    loseNodeAndServer(sick, arguments);
  }

  private void findIncidentsOf(AcmeShop sick) throws Exception {
    browser.click("Fleet");
    browser.click("shop");
    browser.shows(".charts", "cpu_percent", "shop-1", "shop-2");
    browser.picture("service-history");
    browser.click("Profile");
    browser.click("Profile CPU");
    browser.shows("[aria-label=CPU] tbody tr:first-child", "shop-2", "Faults.reprice");
    browser.shows(".flame .own", "Faults.reprice");
    browser.picture("service-profile");
    sick.switchOff(Fault.HOT_METHOD);
    sick.switchOn(Fault.ALLOCATION_STORM);
    browser.click("Profile allocation");
    browser.shows(
        "[aria-label=Allocation] tbody tr:first-child", "shop-2", "Faults.renderThumbnails");
    sick.switchOff(Fault.ALLOCATION_STORM);
    browser.click("Pools");
    browser.shows("[aria-label='Connection pools'] tbody tr:first-child", "shop-2");
    browser.shows("[aria-label=Executors] tbody tr:first-child", "shop-2");
    browser.shows("[aria-label='Who holds connections']", "Faults.exportOrders");
    browser.picture("service-pools");
    sick.switchOff(Fault.DRY_POOL);
    browser.click("Memory");
    browser.click("Find collections");
    browser.shows(
        "[aria-label='Largest collections'] tbody tr:first-child",
        "shop-2",
        "com.acme.Store.sessions");
    browser.shows("[aria-label='The process'] tbody tr:first-child", "shop-2");
    browser.picture("service-memory");
    sick.switchOn(Fault.SWALLOWED_EXCEPTIONS);
    browser.click("Errors");
    browser.click("Watch exceptions");
    browser.shows("tbody tr:first-child", "shop-2", "NumberFormatException", "Faults.parseCoupons");
    browser.picture("service-errors");
    sick.switchOff(Fault.SWALLOWED_EXCEPTIONS);
    browser.click("Libraries");
    browser.shows("tbody tr:first-child", "commons-text", "1.9", "shop-2");
    browser.click("Routes");
    browser.shows("tbody", "/faults/{");
    browser.click("Statements");
    browser.shows("[aria-label='By total time']", "orders");
    browser.picture("service-statements");
    if (Jdks.version(Jdks.newest()) >= 21) {
      sick.switchOn(Fault.STUCK_VIRTUAL_THREADS);
      browser.click("Threads");
      browser.click("Take a thread dump");
      browser.shows(".threads", "300 virtual threads", "Faults.reserveItem");
      browser.click("waits for stock-take");
      browser.shows(".threads[open] .stack mark", "Faults.countStock");
      browser.picture("service-threads");
    }
  }

  private void loseNodeAndServer(AcmeShop sick, List<String> arguments) throws Exception {
    sick.jvm().kill();
    browser.click("Fleet");
    browser.shows(".fleet .missing", "shop-2", "lost");
    browser.emulate(390, "dark");
    assertThat(
            browser.driver.executeScript(
                "return document.documentElement.scrollWidth <= innerWidth"))
        .isEqualTo(true);
    browser.picture("fleet-phone");
    browser.emulate(1280, "dark");
    browser.click("See its last minutes");
    browser.shows(".charts", "heap_used_bytes", "shop-2");
    browser.picture("node-lost");

    server.close();
    browser.shows(".stale .offline", "Disconnected");
    browser.picture("disconnected");
    server = ServerProcess.startIn(folder.resolve("data"), server.port(), arguments);
    Browser.waiting().until(() -> browser.texts(".stale, .offline").isEmpty());
    browser.shows(".charts", "shop-2");
    assertThat(browser.complaints()).isEmpty();
  }

  private void execute(String sql) throws SQLException {
    try (Connection connection = server.connect();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
