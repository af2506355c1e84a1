package io.rollcall.internal.gateway.status;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.gateway.connections.Caller;
import io.rollcall.internal.gateway.operations.Metrics;
import io.rollcall.internal.gateway.port.Endpoint.Reply;
import io.rollcall.internal.gateway.port.Pages;
import io.rollcall.internal.gateway.security.Logins;
import io.rollcall.internal.protocol.RollcallException;

/** All pages, for those who log in. */
public record GuardedPages(Logins logins, Metrics metrics, StatusPages status) implements Pages {
  @Override
  public Reply get(String path, String host, Caller caller) {
    Rights rights;
    try {
      rights = logins.check(caller.credentials());
    } catch (RollcallException e) {
      return Reply.text(401, e.getMessage()).askingForLogin();
    }
    return path.equals("/metrics")
        ? new Reply(
            200, "text/plain; version=0.0.4; charset=utf-8", metrics.scrape(rights).getBytes(UTF_8))
        : status.get(path, host, caller);
  }
}
