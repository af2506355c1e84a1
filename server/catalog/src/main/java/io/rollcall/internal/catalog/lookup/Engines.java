package io.rollcall.internal.catalog.lookup;

import io.rollcall.internal.catalog.Cluster;
import io.rollcall.internal.catalog.Engine;
import io.rollcall.internal.catalog.EngineFactory;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.RollcallException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Engines by name: those that the server made, and those on the class path. */
final class Engines {
  private static final int MAX_BROKEN = 100;
  private static final Logger LOG = LoggerFactory.getLogger(Engines.class);

  private final Map<String, Engine> given = new ConcurrentHashMap<>();
  private final Map<String, Engine> loaded = new ConcurrentHashMap<>();
  private final EngineFactory.Context context;

  Engines(List<Engine> engines, EngineFactory.Context context) {
    engines.forEach(engine -> given.put(Names.fold(engine.name()), engine));
    this.context = context;
  }

  Cluster cluster() {
    return context.cluster();
  }

  Engine of(TableDescriptor table) {
    Engine engine = given.get(table.engine());
    return engine != null
        ? engine
        : loaded.computeIfAbsent(Names.fold(table.engine()), name -> load(name, table));
  }

  Map<String, String> labelsByNode(String label) {
    Map<String, String> values = new TreeMap<>();
    given.values().forEach(engine -> values.putAll(engine.labelsByNode(label)));
    return values;
  }

  void close() {
    for (Engine engine : loaded.values()) {
      try {
        if (engine instanceof AutoCloseable closeable) {
          closeable.close();
        }
      } catch (Exception e) {
        LOG.warn("The engine {} did not close.", engine.name(), e);
      }
    }
  }

  private Engine load(String name, TableDescriptor table) {
    EngineFactory factory = find(name);
    if (factory == null) {
      throw ErrorCode.UNSUPPORTED.error(
          "Table %s needs the engine '%s', which this server lacks.", table.name(), table.engine());
    }
    try {
      return factory.create(context);
    } catch (RollcallException e) {
      throw e;
    } catch (RuntimeException | LinkageError e) {
      throw ErrorCode.STORE_FAILURE
          .error("Table %s needs the engine '%s', which did not start: %s.", table.name(), name, e)
          .causedBy(e);
    }
  }

  /** A factory that cannot be loaded does not hide the others. */
  private static @Nullable EngineFactory find(String name) {
    Iterator<EngineFactory> factories =
        ServiceLoader.load(EngineFactory.class, Engines.class.getClassLoader()).iterator();
    int broken = 0;
    while (broken < MAX_BROKEN) {
      try {
        if (!factories.hasNext()) {
          break;
        }
        EngineFactory factory = factories.next();
        if (Names.fold(factory.name()).equals(name)) {
          return factory;
        }
      } catch (ServiceConfigurationError | LinkageError e) {
        LOG.warn("An engine cannot be loaded: {}", e.getMessage());
        broken++;
      }
    }
    return null;
  }
}
