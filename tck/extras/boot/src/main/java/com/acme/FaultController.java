package com.acme;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import javax.sql.DataSource;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Switches faults on and off. */
@RestController
class FaultController {
  private final Map<String, AutoCloseable> running = new ConcurrentHashMap<>();
  private final Catalog catalog;
  private final DataSource database;
  private final Executor mail;

  FaultController(Catalog catalog, DataSource database, @Qualifier("mailExecutor") Executor mail) {
    this.catalog = catalog;
    this.database = database;
    this.mail = mail;
  }

  @PostMapping("/faults/{name}")
  synchronized void start(@PathVariable String name) throws Exception {
    stop(name);
    running.put(
        name,
        switch (name) {
          case "static-map" -> Faults.keepSessions();
          case "bean-map" -> Faults.keepSearches(catalog);
          case "dry-pool" -> Faults.hoardConnections(database);
          case "stuck-virtual-threads" -> Faults.blockInventory();
          case "full-queue" -> Faults.floodMail(mail);
          case "hot-method" -> Faults.repeat("pricing", Faults::reprice);
          case "allocation-storm" -> Faults.repeat("thumbnails", Faults::renderThumbnails);
          case "swallowed-exceptions" -> Faults.repeat("coupons", Faults::parseCoupons);
          case "leaking-sockets" -> Faults.leakSockets();
          case "long-pauses" -> Faults.collectOften();
          default -> throw new IllegalArgumentException("There is no fault " + name);
        });
  }

  @DeleteMapping("/faults/{name}")
  synchronized void stop(@PathVariable String name) throws Exception {
    AutoCloseable fault = running.remove(name);
    if (fault != null) {
      fault.close();
    }
  }
}
