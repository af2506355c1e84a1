package io.rollcall.examples.shop;

import io.rollcall.node.Decimal;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/** Serves customers, whose carts live only in memory. Thread-safe. */
final class Storefront {
  private static final int CUSTOMERS = 40;
  private static final int OK = 200;
  private static final int NOT_FOUND = 404;
  private static final int CONFLICT = 409;
  private static final int SERVER_ERROR = 500;

  record Cart(
      String customer,
      int items,
      @Decimal(precision = 10, scale = 2) BigDecimal total,
      Instant updatedAt) {
    Cart plus(Cart more) {
      return new Cart(customer, items + more.items, total.add(more.total), more.updatedAt);
    }
  }

  record Request(Instant time, String endpoint, String customer, int status, Duration latencyMs) {}

  /** Returns an HTTP status. */
  private interface Handler {
    int handle() throws SQLException;
  }

  private final Store store;
  private final Consumer<Request> log;
  private final Map<String, Cart> carts = new ConcurrentHashMap<>();

  Storefront(Store store, Consumer<Request> log) {
    this.store = store;
    this.log = log;
  }

  Collection<Cart> carts() {
    return carts.values();
  }

  /** A customer looks at a product, often takes it, and sometimes pays. */
  void serveRandomVisit() {
    Random random = ThreadLocalRandom.current();
    String customer = "customer-" + random.nextInt(CUSTOMERS);
    // A few links lead to products that are no longer sold.
    int product = 1 + random.nextInt(Store.PRODUCTS + 3);
    serve("/product", customer, () -> store.price(product).isPresent() ? OK : NOT_FOUND);
    if (random.nextInt(4) > 0) {
      serve("/cart", customer, () -> addToCart(customer, product));
    }
    if (random.nextInt(3) == 0) {
      serve("/checkout", customer, () -> checkOut(customer));
    }
  }

  private int addToCart(String customer, int product) throws SQLException {
    Optional<BigDecimal> price = store.price(product);
    if (price.isEmpty()) {
      return NOT_FOUND;
    }
    carts.merge(customer, new Cart(customer, 1, price.get(), Instant.now()), Cart::plus);
    return OK;
  }

  private int checkOut(String customer) throws SQLException {
    Cart cart = carts.remove(customer);
    if (cart == null) {
      return CONFLICT;
    }
    store.placeOrder(customer, cart.items(), cart.total());
    return OK;
  }

  private void serve(String endpoint, String customer, Handler handler) {
    long began = System.nanoTime();
    int status;
    try {
      status = handler.handle();
    } catch (SQLException e) {
      status = SERVER_ERROR;
    }
    log.accept(
        new Request(
            Instant.now(),
            endpoint,
            customer,
            status,
            Duration.ofNanos(System.nanoTime() - began)));
  }
}
