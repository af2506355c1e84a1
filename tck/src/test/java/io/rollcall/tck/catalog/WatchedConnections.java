package io.rollcall.tck.catalog;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;

/** Counts what a store does at its JDBC boundary, and can cut it off. */
final class WatchedConnections {
  final AtomicInteger queries = new AtomicInteger();
  final AtomicInteger rows = new AtomicInteger();
  final AtomicInteger definitions = new AtomicInteger();
  private volatile int allowed = Integer.MAX_VALUE;

  /** Counts afresh, and fails every query after so many. */
  void allow(int count) {
    List.of(queries, rows, definitions).forEach(counter -> counter.set(0));
    allowed = count;
  }

  void reset() {
    allow(Integer.MAX_VALUE);
  }

  <T> T watch(Class<T> type, Object target) {
    return type.cast(
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> call(target, method, arguments)));
  }

  private Object call(Object target, Method method, Object[] arguments) throws Throwable {
    if (method.getName().equals("executeQuery") && queries.incrementAndGet() > allowed) {
      throw new SQLException("The line is cut.", "08006");
    }
    Object result;
    try {
      result = method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
    if (method.getName().equals("getBytes")) {
      definitions.incrementAndGet();
    } else if (method.getName().equals("next") && result.equals(true)) {
      rows.incrementAndGet();
    }
    Class<?> type = method.getReturnType();
    boolean watched =
        List.of(DataSource.class, Connection.class, PreparedStatement.class, ResultSet.class)
            .contains(type);
    return watched ? watch(type, result) : result;
  }
}
