package io.rollcall.jdbc.internal;

import io.rollcall.internal.protocol.wire.client.Execute;
import io.rollcall.internal.protocol.wire.client.Listing;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What depends on the connection. The server makes every listing, so none goes stale here. */
final class JdbcMetaData extends DialectMetaData {
  private final JdbcConnection connection;

  JdbcMetaData(JdbcConnection connection) {
    this.connection = connection;
  }

  ResultSet list(String method) throws SQLException {
    return list(Listing.newBuilder().setMethod(method));
  }

  private ResultSet list(Listing.Builder listing) throws SQLException {
    JdbcStatement statement = new JdbcStatement(connection);
    statement.closeOnCompletion();
    return statement.query(Execute.newBuilder().setListing(listing));
  }

  private static Listing.Builder listing(
      String method, @Nullable String catalog, @Nullable String schema) {
    return filter(
        filter(Listing.newBuilder().setMethod(method), "catalog", catalog), "schema", schema);
  }

  private static Listing.Builder filter(
      Listing.Builder listing, String name, @Nullable String value) {
    return value == null ? listing : listing.putFilters(name, value);
  }

  private String words(String method) throws SQLException {
    List<String> words = new ArrayList<>();
    try (ResultSet rows = list(method)) {
      while (rows.next()) {
        words.add(rows.getString(1));
      }
    }
    return String.join(",", words);
  }

  private Version serverVersion() {
    return new Version(connection.route().current().greeting().getServerVersion());
  }

  @Override
  public Connection getConnection() {
    return connection;
  }

  @Override
  public String getURL() {
    return connection.options().displayUrl();
  }

  @Override
  public String getUserName() {
    return connection.options().user();
  }

  @Override
  public boolean isReadOnly() {
    return connection.route().current().greeting().getReadOnly();
  }

  @Override
  public String getDatabaseProductName() {
    return "Rollcall";
  }

  @Override
  public String getDatabaseProductVersion() {
    return serverVersion().text();
  }

  @Override
  public int getDatabaseMajorVersion() {
    return serverVersion().major();
  }

  @Override
  public int getDatabaseMinorVersion() {
    return serverVersion().minor();
  }

  @Override
  public String getDriverName() {
    return "Rollcall JDBC Driver";
  }

  @Override
  public String getDriverVersion() {
    return Version.DRIVER.text();
  }

  @Override
  public int getDriverMajorVersion() {
    return Version.DRIVER.major();
  }

  @Override
  public int getDriverMinorVersion() {
    return Version.DRIVER.minor();
  }

  @Override
  public int getJDBCMajorVersion() {
    return 4;
  }

  @Override
  public int getJDBCMinorVersion() {
    return 3;
  }

  @Override
  public String getSQLKeywords() throws SQLException {
    return words("getSQLKeywords");
  }

  @Override
  public String getNumericFunctions() throws SQLException {
    return words("getNumericFunctions");
  }

  @Override
  public String getStringFunctions() throws SQLException {
    return words("getStringFunctions");
  }

  @Override
  public String getSystemFunctions() throws SQLException {
    return words("getSystemFunctions");
  }

  @Override
  public String getTimeDateFunctions() throws SQLException {
    return words("getTimeDateFunctions");
  }

  @Override
  public ResultSet getCatalogs() throws SQLException {
    return list("getCatalogs");
  }

  @Override
  public ResultSet getSchemas() throws SQLException {
    return getSchemas(null, null);
  }

  @Override
  public ResultSet getSchemas(@Nullable String catalog, @Nullable String schema)
      throws SQLException {
    return list(listing("getSchemas", catalog, schema));
  }

  @Override
  public ResultSet getTableTypes() throws SQLException {
    return list("getTableTypes");
  }

  @Override
  public ResultSet getTables(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      String @Nullable [] types)
      throws SQLException {
    Listing.Builder listing = filter(listing("getTables", catalog, schema), "table", table);
    if (types != null) {
      Arrays.stream(types).map(String::valueOf).forEach(listing::addTableTypes);
    }
    return list(listing);
  }

  @Override
  public ResultSet getColumns(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      @Nullable String column)
      throws SQLException {
    return list(
        filter(filter(listing("getColumns", catalog, schema), "table", table), "column", column));
  }

  @Override
  public ResultSet getTypeInfo() throws SQLException {
    return list("getTypeInfo");
  }

  @Override
  public ResultSet getFunctions(
      @Nullable String catalog, @Nullable String schema, @Nullable String function)
      throws SQLException {
    return list(filter(listing("getFunctions", catalog, schema), "function", function));
  }

  @Override
  public ResultSet getFunctionColumns(String catalog, String schema, String function, String column)
      throws SQLException {
    return list("getFunctionColumns");
  }

  @Override
  public ResultSet getProcedures(String catalog, String schema, String procedure)
      throws SQLException {
    return list("getProcedures");
  }

  @Override
  public ResultSet getProcedureColumns(
      String catalog, String schema, String procedure, String column) throws SQLException {
    return list("getProcedureColumns");
  }

  @Override
  public ResultSet getColumnPrivileges(String catalog, String schema, String table, String column)
      throws SQLException {
    return list("getColumnPrivileges");
  }

  @Override
  public ResultSet getTablePrivileges(String catalog, String schema, String table)
      throws SQLException {
    return list("getTablePrivileges");
  }

  @Override
  public ResultSet getBestRowIdentifier(
      String catalog, String schema, String table, int scope, boolean nullable)
      throws SQLException {
    return list("getBestRowIdentifier");
  }

  @Override
  public ResultSet getVersionColumns(String catalog, String schema, String table)
      throws SQLException {
    return list("getVersionColumns");
  }

  @Override
  public ResultSet getPrimaryKeys(String catalog, String schema, String table) throws SQLException {
    return list("getPrimaryKeys");
  }

  @Override
  public ResultSet getImportedKeys(String catalog, String schema, String table)
      throws SQLException {
    return list("getImportedKeys");
  }

  @Override
  public ResultSet getExportedKeys(String catalog, String schema, String table)
      throws SQLException {
    return list("getExportedKeys");
  }

  @Override
  public ResultSet getCrossReference(
      String parentCatalog,
      String parentSchema,
      String parentTable,
      String catalog,
      String schema,
      String table)
      throws SQLException {
    return list("getCrossReference");
  }

  @Override
  public ResultSet getIndexInfo(
      String catalog, String schema, String table, boolean unique, boolean approximate)
      throws SQLException {
    return list("getIndexInfo");
  }

  @Override
  public ResultSet getUDTs(String catalog, String schema, String type, int[] types)
      throws SQLException {
    return list("getUDTs");
  }

  @Override
  public ResultSet getSuperTypes(String catalog, String schema, String type) throws SQLException {
    return list("getSuperTypes");
  }

  @Override
  public ResultSet getSuperTables(String catalog, String schema, String table) throws SQLException {
    return list("getSuperTables");
  }

  @Override
  public ResultSet getAttributes(String catalog, String schema, String type, String attribute)
      throws SQLException {
    return list("getAttributes");
  }

  @Override
  public ResultSet getClientInfoProperties() throws SQLException {
    return list("getClientInfoProperties");
  }

  @Override
  public ResultSet getPseudoColumns(String catalog, String schema, String table, String column)
      throws SQLException {
    return list("getPseudoColumns");
  }
}
