package io.rollcall.tck.jdbc;

/** The drivers that a user may bring. */
enum Client {
  ROLLCALL("jdbc:rollcall://%s"),
  AVATICA_PROTOBUF("jdbc:avatica:remote:url=http://%s;serialization=protobuf"),
  /** As DBeaver's own entry has it: no serialization, and Druid's path. */
  AVATICA_JSON("jdbc:avatica:remote:url=http://%s/druid/v2/sql/avatica/");

  private final String pattern;

  Client(String pattern) {
    this.pattern = pattern;
  }

  String url(String address) {
    return pattern.formatted(address);
  }
}
