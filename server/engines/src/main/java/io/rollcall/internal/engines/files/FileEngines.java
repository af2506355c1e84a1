package io.rollcall.internal.engines.files;

import io.rollcall.internal.catalog.Engine;
import io.rollcall.internal.catalog.EngineFactory;

/** The factories of the two engines. */
public final class FileEngines {
  private FileEngines() {}

  /** Makes the {@code parquet} engine. */
  public static final class Parquet implements EngineFactory {
    @Override
    public String name() {
      return ParquetFormat.NAME;
    }

    @Override
    public Engine create(EngineFactory.Context context) {
      return new FileEngine(new ParquetFormat(), context);
    }
  }

  /** Makes the {@code csv} engine. */
  public static final class Csv implements EngineFactory {
    @Override
    public String name() {
      return CsvFormat.NAME;
    }

    @Override
    public Engine create(EngineFactory.Context context) {
      return new FileEngine(new CsvFormat(), context);
    }
  }
}
