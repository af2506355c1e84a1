package io.rollcall.internal.catalog;

import java.nio.file.Path;
import java.util.List;

/** Makes an engine when a table first needs it. Found through {@link java.util.ServiceLoader}. */
public interface EngineFactory {
  /** What descriptors call the engine. */
  String name();

  /** An engine that is {@link AutoCloseable} is closed with the catalog. */
  Engine create(Context context);

  /**
   * What a server gives its engines.
   *
   * @param fileFolders the only folders that a LOCATION may lead into
   */
  record Context(Path dataFolder, Cluster cluster, List<Path> fileFolders) {
    public Context {
      fileFolders = List.copyOf(fileFolders);
    }
  }
}
