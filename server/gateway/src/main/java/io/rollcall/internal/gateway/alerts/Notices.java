package io.rollcall.internal.gateway.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import io.rollcall.internal.catalog.Alert;
import io.rollcall.internal.catalog.store.format.AlertNotice;
import io.rollcall.internal.gateway.config.NotifyTarget;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.RollcallException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Posts notices to the targets of the configuration, and follows no redirect. Thread-safe. */
final class Notices {
  private static final int TIMEOUT_SECONDS = 10;

  private final Map<String, NotifyTarget> targets;
  private final Supplier<HttpClient> client =
      Suppliers.memoize(
          () ->
              HttpClient.newBuilder()
                  .version(HttpClient.Version.HTTP_1_1)
                  .connectTimeout(Duration.ofSeconds(TIMEOUT_SECONDS))
                  .build());

  /** By folded name. */
  Notices(Map<String, NotifyTarget> targets) {
    this.targets = targets;
  }

  /** Refuses a name that the configuration lacks. */
  NotifyTarget named(String name) {
    NotifyTarget target = targets.get(Names.fold(name));
    if (target == null) {
      throw ErrorCode.UNKNOWN_NAME.error(
          "The server's configuration has no [notify.%s]; it has %s.",
          name,
          targets.isEmpty() ? "no target" : String.join(", ", new TreeSet<>(targets.keySet())));
    }
    return target;
  }

  boolean needsReminders(Alert alert) {
    NotifyTarget target = alert.target() == null ? null : targets.get(Names.fold(alert.target()));
    return target != null && target.format() == NotifyTarget.Format.ALERTMANAGER;
  }

  /** Completes in time with why it was not taken, or with nothing. No sentence holds the URL. */
  CompletableFuture<String> send(Alert alert, AlertNotice notice, Instant now) {
    NotifyTarget target;
    try {
      target = named(requireNonNull(alert.target()));
    } catch (RollcallException e) {
      return CompletableFuture.completedFuture(e.getMessage());
    }
    CompletableFuture<HttpResponse<Void>> exchange =
        client
            .get()
            .sendAsync(
                request(target, new NoticeText(alert, notice, now).in(target.format())),
                HttpResponse.BodyHandlers.discarding());
    return exchange
        .copy()
        .orTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS)
        .handle(
            (response, failure) -> {
              exchange.cancel(true);
              if (failure != null) {
                return "Target " + target.name() + " " + trouble(failure) + ".";
              }
              return response.statusCode() / 100 == 2
                  ? ""
                  : "Target "
                      + target.name()
                      + " answered with HTTP "
                      + response.statusCode()
                      + ".";
            });
  }

  private static HttpRequest request(NotifyTarget target, String body) {
    URI url = target.url();
    if (target.format() == NotifyTarget.Format.ALERTMANAGER && url.getPath().length() <= 1) {
      url = url.resolve("/api/v2/alerts");
    }
    HttpRequest.Builder request =
        HttpRequest.newBuilder(url)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(body));
    if (url.getUserInfo() != null) {
      request.header(
          "Authorization",
          "Basic " + Base64.getEncoder().encodeToString(url.getUserInfo().getBytes(UTF_8)));
    }
    return request.build();
  }

  private static String trouble(Throwable failure) {
    Throwable cause =
        failure instanceof CompletionException
            ? requireNonNullElse(failure.getCause(), failure)
            : failure;
    if (cause instanceof TimeoutException || cause instanceof HttpTimeoutException) {
      return "did not answer in " + TIMEOUT_SECONDS + " seconds";
    }
    return "cannot be reached (" + cause.getClass().getSimpleName() + ")";
  }
}
