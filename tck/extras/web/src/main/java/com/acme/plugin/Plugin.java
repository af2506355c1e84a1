package com.acme.plugin;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import javax.sql.DataSource;

/** Lives in a class loader that can go, and that sees nothing of the class path. */
public final class Plugin implements Callable<Connection> {
  record Visit(int number) {}

  private static final List<Visit> visits = new ArrayList<>();

  private final DataSource source;
  private Connection leaked;

  public Plugin(DataSource source) {
    this.source = source;
  }

  @Override
  public Connection call() throws SQLException {
    leaked = leaked == null ? source.getConnection() : leaked;
    visits.add(visit(new Visit(visits.size())));
    return leaked;
  }

  private Visit visit(Visit visit) {
    return visit;
  }
}
