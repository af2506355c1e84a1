package io.rollcall.tck.jdbc;

import static io.rollcall.tck.jdbc.Results.assertFails;
import static io.rollcall.tck.jdbc.Results.column;
import static io.rollcall.tck.jdbc.Results.upTo;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The calls of DBeaver's generic plugin, in its order. DBeaver itself does not run. */
@JdbcSuite
@ParameterizedClass
@EnumSource(names = {"ROLLCALL", "AVATICA_JSON"})
class DbeaverCallsIT {
  private static final int PAGE = 200;

  private final Client client;
  private Connection connection;
  private DatabaseMetaData metadata;

  DbeaverCallsIT(Client client) {
    this.client = client;
  }

  @BeforeEach
  void connect(Fixture fixture) throws SQLException {
    String url = client.url(fixture.server().address());
    Driver driver = DriverManager.getDriver(url);
    assertThat(driver.acceptsURL(url)).isTrue();
    connection = driver.connect(url, new Properties());
    connection.setReadOnly(true);
    connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    connection.setAutoCommit(false);
    assertThat(connection.getAutoCommit()).isFalse();
    assertThat(connection.getCatalog()).isEqualTo("rollcall");
    connection.commit();
    connection.setCatalog("rollcall");
    metadata = connection.getMetaData();
  }

  @AfterEach
  void pingAndClose() throws SQLException {
    assertThat(connection.isClosed()).isFalse();
    assertThat(connection.isValid(10_000)).isTrue();
    connection.rollback();
    connection.close();
  }

  @Test
  void learnsTheDialect() throws SQLException {
    assertThat(metadata.getDatabaseMajorVersion() + metadata.getDatabaseMinorVersion())
        .isNotNegative();
    assertThat(metadata.getIdentifierQuoteString()).isEqualTo("\"");
    assertThat(metadata.getSQLStateType()).isEqualTo(DatabaseMetaData.sqlStateSQL);
    assertThat(metadata.supportsCorrelatedSubqueries()).isTrue();
    assertThat(metadata.getSearchStringEscape()).isEqualTo("\\");
    assertThat(metadata.getCatalogSeparator()).isEqualTo(".");
    assertThat(metadata.isCatalogAtStart()).isTrue();
    assertThat(metadata.supportsCatalogsInDataManipulation()).isTrue();
    assertThat(metadata.supportsSchemasInDataManipulation()).isTrue();
    assertThat(metadata.getExtraNameCharacters()).isNotNull();
    assertThat(
            List.of(
                metadata.getSQLKeywords(),
                metadata.getNumericFunctions(),
                metadata.getStringFunctions(),
                metadata.getSystemFunctions(),
                metadata.getTimeDateFunctions(),
                metadata.getDatabaseProductName(),
                metadata.getDatabaseProductVersion(),
                metadata.getDriverName(),
                metadata.getDriverVersion(),
                metadata.getCatalogTerm(),
                metadata.getSchemaTerm(),
                metadata.getProcedureTerm()))
        .noneMatch(String::isEmpty);
    assertThat(metadata.supportsBatchUpdates()).isTrue();
    assertThat(metadata.supportsTransactions()).isFalse();
    assertThat(listing(metadata.getTypeInfo(), "TYPE_NAME")).contains("VARCHAR", "TIMESTAMP");
  }

  @Test
  void opensEveryFolderOfTheNavigator() throws SQLException {
    List<String> opened = new ArrayList<>();
    for (String catalog : listing(metadata.getCatalogs(), "TABLE_CAT")) {
      for (String schema : listing(metadata.getSchemas(catalog, "%"), "TABLE_SCHEM")) {
        assertThat(listing(metadata.getFunctions(catalog, escape(schema), "%"), "FUNCTION_NAME"))
            .isEmpty();
        assertThat(listing(metadata.getProcedures(catalog, escape(schema), "%"), "PROCEDURE_NAME"))
            .isEmpty();
        for (String table :
            listing(metadata.getTables(catalog, escape(schema), "%", null), "TABLE_NAME")) {
          assertThat(
                  listing(
                      metadata.getColumns(catalog, escape(schema), escape(table), "%"),
                      "TABLE_NAME"))
              .containsOnly(table);
          opened.add(schema + "." + table);
        }
      }
    }
    assertThat(opened)
        .contains("app.a_b", "jvm.threads", "information_schema.columns")
        .doesNotHaveDuplicates();
    assertThat(listing(metadata.getPrimaryKeys("rollcall", "app", "%"), "COLUMN_NAME")).isEmpty();
    assertThat(listing(metadata.getImportedKeys("rollcall", "app", "%"), "FK_NAME")).isEmpty();
    assertThat(listing(metadata.getIndexInfo("rollcall", "app", "a_b", false, true), "INDEX_NAME"))
        .isEmpty();
  }

  @Test
  void pagesThroughTheDataTabByRunningTheQueryAgain() throws SQLException {
    List<String> ids = new ArrayList<>();
    for (int offset = 0; offset < 3 * PAGE; offset += PAGE) {
      int type = offset == 0 ? ResultSet.TYPE_FORWARD_ONLY : ResultSet.TYPE_SCROLL_INSENSITIVE;
      try (Statement statement = connection.createStatement(type, ResultSet.CONCUR_READ_ONLY)) {
        statement.setMaxRows(offset + PAGE);
        assertThat(statement.execute("SELECT n.* FROM rollcall.app.numbers AS n")).isTrue();
        try (ResultSet rows = statement.getResultSet()) {
          checkIdColumn(rows.getMetaData(), rows.findColumn("id"));
          skip(rows, offset);
          while (rows.next()) {
            ids.add(Integer.toString(rows.getInt("id")));
            assertThat(rows.getObject("label")).isEqualTo("n" + rows.getInt("id"));
            assertThat(rows.getObject("seen_at"))
                .isEqualTo(Timestamp.valueOf("2024-01-02 03:04:05.678"));
          }
          assertThat((Throwable) rows.getWarnings()).isNull();
          rows.clearWarnings();
        }
        statement.clearWarnings();
      }
    }
    assertThat(ids).isEqualTo(upTo(3 * PAGE));
  }

  @Test
  void runsTheEditorsStatements() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setQueryTimeout(30);
      assertThat(statement.execute("SET partial_results = true")).isFalse();
      assertThat(statement.getLargeUpdateCount()).isZero();
      // Class 08 would make DBeaver drop the connection.
      assertFails("42", () -> statement.execute("SELEC 1"));
      assertFails("25006", () -> statement.execute("CREATE SCHEMA refused"));
    }
  }

  private static void checkIdColumn(ResultSetMetaData columns, int id) throws SQLException {
    assertThat(
            List.of(
                columns.getCatalogName(id),
                columns.getSchemaName(id),
                columns.getTableName(id),
                columns.getColumnName(id),
                columns.getColumnLabel(id),
                columns.getColumnTypeName(id)))
        .containsExactly("rollcall", "app", "numbers", "id", "id", "INTEGER");
    assertThat(
            List.of(
                columns.getColumnType(id),
                columns.getPrecision(id),
                columns.getScale(id),
                columns.getColumnDisplaySize(id)))
        .containsExactly(Types.INTEGER, 10, 0, 11);
    assertThat(columns.isReadOnly(id)).isTrue();
    assertThat(columns.isWritable(id) || columns.isAutoIncrement(id)).isFalse();
  }

  private static void skip(ResultSet rows, int count) throws SQLException {
    try {
      if (count > 0) {
        rows.absolute(count);
      }
    } catch (SQLFeatureNotSupportedException e) {
      for (int row = 0; row < count; row++) {
        rows.next();
      }
    }
  }

  /** DBeaver reads and closes a listing through its statement. */
  private static List<String> listing(ResultSet rows, String label) throws SQLException {
    try (Statement statement = rows.getStatement()) {
      assertThat(statement).isNotNull();
      return column(rows, label);
    }
  }

  private static String escape(String name) {
    return name.replace("_", "\\_");
  }
}
