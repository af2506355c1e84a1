package io.rollcall.tck.engines;

class CsvEngineIT extends FileEngineSuite {
  @Override
  String engine() {
    return "csv";
  }
}
