package io.rollcall.tck.node;

import com.zaxxer.hikari.HikariDataSource;
import io.rollcall.node.EventLog;
import io.rollcall.node.Node;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.stream.IntStream;

/**
 * Runs an application in a class loader of its own, as a servlet container does: {@code
 * ContainerHost HOST:PORT ID PATH...}. On a line it undeploys it, and tells what is left.
 */
final class ContainerHost {
  private ContainerHost() {}

  /** Uses the library, with one connection of an observed pool in use. */
  public static final class Application implements AutoCloseable {
    record Visit(String page) {}

    private final Node node;
    private final HikariDataSource pool = new HikariDataSource();
    private final Connection held;

    public Application(String server, String id) throws SQLException {
      node = Node.builder().server(server).id(id).service("contained").start();
      pool.setJdbcUrl("jdbc:h2:mem:;DB_CLOSE_ON_EXIT=FALSE");
      pool.setPoolName("orders");
      pool.setMaximumPoolSize(1);
      held = node.observe("orders-db", pool).getConnection();
      held.createStatement().execute("SELECT 1");
      EventLog<Visit> visits = node.eventLog("visits", Visit.class, 10);
      IntStream.range(0, 25).forEach(i -> visits.append(new Visit("/" + i)));
    }

    @Override
    public void close() throws SQLException {
      held.close();
      pool.close();
      node.close();
    }
  }

  public static void main(String[] args) throws Exception {
    // H2 keeps an exception from its first use, whose stack would pin the application's classes.
    try (Connection first = DriverManager.getConnection("jdbc:h2:mem:;DB_CLOSE_ON_EXIT=FALSE")) {
      first.createStatement().execute("SELECT 1");
    }
    WeakReference<ClassLoader> loader = deployUntilTold(args);
    for (int i = 0; i < 100 && !loader.refersTo(null); i++) {
      System.gc();
      Thread.sleep(100);
    }
    System.out.println("collected: " + loader.refersTo(null));
    System.in.readAllBytes();
  }

  private static WeakReference<ClassLoader> deployUntilTold(String[] args) throws Exception {
    URL[] path = new URL[args.length - 2];
    for (int i = 0; i < path.length; i++) {
      path[i] = Path.of(args[i + 2]).toUri().toURL();
    }
    try (URLClassLoader loader = new ChildFirst(path)) {
      AutoCloseable application =
          (AutoCloseable)
              loader
                  .loadClass(ContainerHost.class.getName() + "$Application")
                  .getConstructor(String.class, String.class)
                  .newInstance(args[0], args[1]);
      System.in.read();
      application.close();
      return new WeakReference<>(loader);
    }
  }

  private static final class ChildFirst extends URLClassLoader {
    ChildFirst(URL[] path) {
      super(path);
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
      if (!name.startsWith("io.rollcall.")) {
        return super.loadClass(name, resolve);
      }
      Class<?> loaded = findLoadedClass(name);
      return loaded == null ? findClass(name) : loaded;
    }
  }
}
