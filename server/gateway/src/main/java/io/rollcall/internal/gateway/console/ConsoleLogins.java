package io.rollcall.internal.gateway.console;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.catalog.time.Scheduler;
import io.rollcall.internal.gateway.security.Credentials;
import io.rollcall.internal.gateway.security.Logins;
import io.rollcall.internal.gateway.security.RandomBytes;
import java.time.Duration;
import java.util.HexFormat;

/** Who is logged in to the console. A browser shows a random ticket, which logging out ends. */
public final class ConsoleLogins {
  private static final Duration LONGEST = Duration.ofHours(12);
  private static final int MOST = 10_000;

  private final Logins logins;
  private final Cache<String, Rights> tickets;

  public ConsoleLogins(Logins logins, Scheduler clock) {
    this.logins = logins;
    tickets =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .ticker(clock::nanoTime)
            .maximumSize(MOST)
            .expireAfterWrite(LONGEST)
            .build();
  }

  /** By the request's ticket, or else by its HTTP login. */
  Rights rightsOf(Credentials given) {
    Rights rights = tickets.getIfPresent(given.ticket());
    return rights != null ? rights : logins.check(given);
  }

  /** Returns the new ticket. */
  String logIn(Credentials given) {
    Rights rights = logins.check(given);
    String ticket = HexFormat.of().formatHex(RandomBytes.of(32));
    tickets.put(ticket, rights);
    return ticket;
  }

  void logOut(Credentials given) {
    tickets.invalidate(given.ticket());
  }
}
