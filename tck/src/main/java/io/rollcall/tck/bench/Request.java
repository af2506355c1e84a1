package io.rollcall.tck.bench;

import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;

/** A row of the benchmark's table, which follows from its number alone. */
public record Request(
    long id,
    int shard,
    Instant ts,
    String endpoint,
    int status,
    long userId,
    double latencyMs,
    long bytes) {
  public static final int ROWS = 3_000_000;
  public static final int SMALL_ROWS = 300;
  public static final int SHARDS = 3;

  /** As every peer accepts them in CREATE TABLE. */
  static final String COLUMNS =
      "id BIGINT, shard INTEGER, ts TIMESTAMP, endpoint VARCHAR, status INTEGER, user_id BIGINT, latency_ms DOUBLE PRECISION, bytes BIGINT";

  private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
  private static final List<String> ENDPOINTS =
      IntStream.range(0, 200).mapToObj(n -> "/api/v1/r" + n).toList();

  public static Request number(long i) {
    long h = splitMix64((i + 1) * 0x9E3779B97F4A7C15L) >>> 1;
    long outcome = (h >>> 8) % 100;
    return new Request(
        i,
        (int) (i % SHARDS),
        START.plusMillis(10 * i),
        ENDPOINTS.get((int) (h % ENDPOINTS.size())),
        outcome < 2 ? 500 : outcome < 7 ? 404 : 200,
        (h >>> 16) % 100_000,
        (double) ((h >>> 33) % 1_000_000) / 1000.0,
        (h >>> 44) % 65_536);
  }

  /** As JDBC takes them. */
  List<Object> values() {
    Timestamp wallClock = Timestamp.valueOf(LocalDateTime.ofInstant(ts, ZoneOffset.UTC));
    return List.of(id, shard, wallClock, endpoint, status, userId, latencyMs, bytes);
  }

  static long splitMix64(long seed) {
    long z = (seed ^ (seed >>> 30)) * 0xBF58476D1CE4E5B9L;
    z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
    return z ^ (z >>> 31);
  }
}
