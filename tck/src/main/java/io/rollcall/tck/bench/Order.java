package io.rollcall.tck.bench;

import java.time.Instant;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A row of the second table: keys spread across 64 bits, skewed values, long texts and NULLs. */
public record Order(
    Instant placedAt,
    long customer,
    String country,
    String sku,
    String agent,
    @Nullable String coupon,
    String details,
    int quantity,
    double amount) {
  static final String COLUMNS =
      "placed_at TIMESTAMP, customer BIGINT, country VARCHAR, sku VARCHAR, agent VARCHAR, coupon VARCHAR, details VARCHAR, quantity INTEGER, amount DOUBLE";

  private static final Instant START = Instant.parse("2026-03-01T00:00:00Z");
  private static final int CUSTOMERS = 80_000;
  private static final List<String> SKUS = texts(2000, n -> "SKU-" + n % 37 + "-" + n);
  private static final List<String> AGENTS =
      texts(
          300,
          n ->
              "Mozilla/5.0 ("
                  + (n % 3 == 0 ? "iPhone" : "X11; Linux")
                  + ") Shop/"
                  + n / 10
                  + "."
                  + n % 10);
  private static final List<String> COUPONS = texts(50, n -> "SAVE" + n);
  private static final List<String> DETAILS =
      texts(120, n -> "{\"channel\": \"c" + n % 6 + "\", \"boxes\": " + n / 6 + "}");

  /** A small table to join. */
  public record Country(String code, String region) {
    static final List<Country> ALL =
        IntStream.range(0, 60).mapToObj(n -> new Country("C" + n, "region-" + n % 7)).toList();
  }

  static Order number(long i) {
    long a = Request.splitMix64((i + 1) * 0xD1B54A32D192ED03L) >>> 1;
    long b = Request.splitMix64(a) >>> 1;
    return new Order(
        START.plusMillis(200 * i + a % 200),
        Request.splitMix64(1 + (a >>> 10) % CUSTOMERS),
        skewed(Country.ALL, a >>> 30).code(),
        skewed(SKUS, b),
        skewed(AGENTS, b >>> 20),
        b % 5 == 0 ? skewed(COUPONS, b >>> 40) : null,
        skewed(DETAILS, a >>> 45),
        1 + (int) (b >>> 50) % 9,
        (double) ((b >>> 12) % 4_000_000) / 4096);
  }

  private static <T> T skewed(List<T> values, long bits) {
    double even = (double) (bits & 0xFFFF) / 0x10000;
    return values.get((int) (even * even * values.size()));
  }

  private static List<String> texts(int count, IntFunction<String> text) {
    return IntStream.range(0, count).mapToObj(text).toList();
  }
}
