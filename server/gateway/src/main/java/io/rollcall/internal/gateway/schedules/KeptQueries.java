package io.rollcall.internal.gateway.schedules;

import io.rollcall.internal.catalog.Engine;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.KeptQuery;
import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.store.Debris;
import io.rollcall.internal.gateway.cluster.RunningStatement;
import io.rollcall.internal.gateway.connections.StatementServices;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.Setting;
import io.rollcall.internal.sql.Result;
import io.rollcall.internal.sql.Session;
import io.rollcall.internal.sql.service.SqlService;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Runs the queries of schedules and alerts, as statements of their creators. Thread-safe. */
public final class KeptQueries {
  private final StatementServices services;
  private final Engine live;

  public KeptQueries(StatementServices services, Engine live) {
    this.services = services;
    this.live = live;
  }

  /** Whether the user created the query, or is an admin. */
  public static boolean isOwner(Rights user, KeptQuery query) {
    return user.has(Rights.Role.ADMIN) || Objects.equals(user.user(), query.creator());
  }

  /** A failure may quote names and values that the user's rules exclude. Null if there is none. */
  public static @Nullable String shownTo(Rights user, @Nullable KeptQuery query, String failure) {
    if (failure.isEmpty()) {
      return null;
    }
    boolean owner = query == null ? user.has(Rights.Role.ADMIN) : isOwner(user, query);
    return owner ? failure : "Its creator, or an admin, can see why.";
  }

  /** Refuses a creator who may no longer write that table. */
  public void checkMayWrite(KeptQuery query, TableName table) {
    Rights rights = rightsOf(query);
    if (!rights.rules().admits(table.catalog(), table.schema(), table.table())) {
      throw ErrorCode.NOT_ALLOWED.error(
          "The rules of user %s no longer admit %s.", rights.user(), table);
    }
  }

  /**
   * Takes the nodes that answer. The result is closed afterwards.
   *
   * @param nodes the only ones to ask, or null for all
   */
  public <T> T run(
      KeptQuery query,
      @Nullable Set<String> nodes,
      Instant at,
      Cancellation cancellation,
      BiFunction<Result, Execution, T> use) {
    Session session = new Session(rightsOf(query));
    session.use(query.path());
    query.settings().changed().forEach((setting, value) -> session.set(setting.key(), value));
    session.set(Setting.PARTIAL_RESULTS.key(), "true");
    Execution execution =
        new Execution(
            "run-" + Debris.newId().substring(0, 12),
            session.rights(),
            session.settings(),
            services.budget(),
            at);
    execution.cancellation().follow(cancellation);
    RunningStatement listed =
        services.cluster().statementBegan(execution, query.path().schema(), query.sql());
    try (Result result = sqlOver(nodes).execute(query.sql(), List.of(), 0, session, execution)) {
      return use.apply(result, execution);
    } catch (RollcallException e) {
      listed.end(0, e);
      throw e.code() == ErrorCode.UNKNOWN_TABLE && query.creator() != null
          ? e.code()
              .error("It runs with the rights of user %s. %s", query.creator(), e.getMessage())
              .causedBy(e)
          : e;
    } finally {
      listed.end(0, null);
    }
  }

  private SqlService sqlOver(@Nullable Set<String> nodes) {
    return nodes == null
        ? services.sql()
        : new SqlService(
            services.catalog().withEngine(new ChosenNodes(live, nodes)),
            services.limits().planning());
  }

  private Rights rightsOf(KeptQuery query) {
    Rights rights =
        services
            .logins()
            .rightsOf(query.creator())
            .orElseThrow(
                () ->
                    ErrorCode.NOT_ALLOWED.error(
                        "%s; create it again as another.",
                        query.creator() == null
                            ? "It was created without a login, and the server now has users"
                            : "Its creator " + query.creator() + " is no longer a user"));
    rights.require(Rights.Role.WRITER, "run a schedule or an alert");
    return rights;
  }
}
