package com.acme;

import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.context.request.async.DeferredResult;

@RestController
class ShopController {
  private static final Logger LOG = LoggerFactory.getLogger(ShopController.class);

  private final Catalog catalog;
  private final Checkout checkout;

  ShopController(Catalog catalog, Checkout checkout) {
    this.catalog = catalog;
    this.checkout = checkout;
  }

  @PostMapping("/sessions")
  void logIn(@RequestParam String tenant, @RequestParam int n) {
    for (int i = 0; i < n; i++) {
      Store.logIn(tenant, "user-" + i);
    }
  }

  @GetMapping("/products/{id}")
  String product(@PathVariable int id) {
    return catalog.name(id);
  }

  @GetMapping("/orders/{id}")
  int order(@PathVariable long id, @RequestParam(defaultValue = "0") long delay)
      throws InterruptedException {
    Thread.sleep(delay);
    return checkout.countOrders(id);
  }

  @PostMapping("/checkout")
  String pay(@RequestParam String tenant, @RequestParam int cents) {
    return checkout.pay(tenant, cents);
  }

  @PostMapping("/refunds")
  void refund() throws SQLException {
    checkout.beginRefund();
  }

  @GetMapping("/report")
  void report(@RequestParam long millis) {
    checkout.report(millis);
  }

  @GetMapping("/quote")
  DeferredResult<String> quote() {
    DeferredResult<String> result = new DeferredResult<>();
    CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS)
        .execute(() -> result.setResult("42"));
    return result;
  }

  @PostMapping("/log")
  void log(@RequestParam Level level, @RequestParam String text) {
    LOG.atLevel(level).log("A customer wrote: {}", text);
  }
}
