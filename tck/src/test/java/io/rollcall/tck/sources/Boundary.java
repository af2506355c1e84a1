package io.rollcall.tck.sources;

import io.rollcall.internal.engines.jdbc.Drivers;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** The real drivers, with a record of what passes between them and the server. */
final class Boundary {
  /** In these tests a column is called col_of_TABLE, so that its name gives a definition away. */
  static final String COLUMN_PREFIX = "col_of_";

  private static final Set<String> ROUND_TRIPS = Set.of("executeQuery", "getTables", "getColumns");
  private static final Set<Class<?>> WATCHED =
      Set.of(Connection.class, PreparedStatement.class, DatabaseMetaData.class, ResultSet.class);

  final Set<String> definitions = ConcurrentHashMap.newKeySet();
  final List<String> statements = new CopyOnWriteArrayList<>();
  final List<Object> values = new CopyOnWriteArrayList<>();
  final AtomicInteger roundTrips = new AtomicInteger();
  final AtomicLong rows = new AtomicLong();

  Drivers drivers() {
    return new Drivers(
        Stream.of(
                new org.postgresql.Driver(),
                new org.mariadb.jdbc.Driver(),
                new org.sqlite.JDBC(),
                new org.h2.Driver())
            .map(driver -> (Driver) watch(Driver.class, driver))
            .toList());
  }

  void reset() {
    definitions.clear();
    statements.clear();
    values.clear();
    roundTrips.set(0);
    rows.set(0);
  }

  private Object watch(Class<?> type, Object real) {
    return Proxy.newProxyInstance(
        getClass().getClassLoader(),
        new Class<?>[] {type},
        (proxy, method, arguments) -> {
          Object result;
          try {
            result = method.invoke(real, arguments);
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
          note(method.getName(), arguments, result);
          return result != null && WATCHED.contains(method.getReturnType())
              ? watch(method.getReturnType(), result)
              : result;
        });
  }

  private void note(String method, Object[] arguments, Object result) {
    if (ROUND_TRIPS.contains(method)) {
      roundTrips.incrementAndGet();
    } else if (method.equals("prepareStatement")) {
      statements.add((String) arguments[0]);
    } else if (method.equals("setObject")) {
      values.add(arguments[1]);
    } else if (method.equals("next") && result.equals(true)) {
      rows.incrementAndGet();
    } else if (result instanceof String text
        && text.toLowerCase(Locale.ROOT).startsWith(COLUMN_PREFIX)) {
      definitions.add(text.substring(COLUMN_PREFIX.length()).toLowerCase(Locale.ROOT));
    }
  }
}
