package io.rollcall.tck.engines;

class ParquetEngineIT extends FileEngineSuite {
  @Override
  String engine() {
    return "parquet";
  }
}
