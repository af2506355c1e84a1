package io.rollcall.internal.gateway.shell;

import io.rollcall.internal.sql.text.Lexeme;
import io.rollcall.internal.sql.text.Lexer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Offers tables where a table can stand, and elsewhere the columns of the statement's tables. */
final class Completion implements Completer {
  private static final Set<String> BEFORE_TABLE =
      Set.of("from", "join", "into", "table", "view", "describe", "desc", "overwrite");
  private static final Set<String> AFTER_TABLES =
      Set.of("select", "where", "on", "using", "group", "having", "order", "limit", "values");
  private static final List<String> KEYWORDS =
      List.of(
          ("SELECT DISTINCT FROM WHERE GROUP HAVING ORDER LIMIT JOIN UNION WITH BETWEEN INTERVAL"
                  + " CREATE INSERT EXPLAIN ANALYZE DESCRIBE SHOW TABLES")
              .split(" ", -1));

  private final Connection connection;

  Completion(Connection connection) {
    this.connection = connection;
  }

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    String word = line.word().substring(0, line.wordCursor());
    try {
      for (String name : offers(line.line(), line.cursor() - word.length(), word)) {
        // JLine would print a name as it is.
        if (Screen.printable(name).equals(name)) {
          candidates.add(new Candidate(name, name, null, null, null, null, !name.endsWith(".")));
        }
      }
    } catch (SQLException toldWhenTheStatementRuns) {
      candidates.clear();
    }
  }

  /** What could take the place of the word that begins at that position. */
  private Collection<String> offers(String text, int start, String word) throws SQLException {
    if (word.startsWith("!")) {
      return Commands.NAMES;
    }
    Mentions mentions = new Mentions(text, start);
    String qualifier = word.substring(0, word.lastIndexOf('.') + 1);
    if (mentions.tableWanted || text.startsWith("!")) {
      return tables(qualifier);
    }
    Set<String> offers = new TreeSet<>();
    mentions.tablesByName.forEach(
        (name, table) -> {
          if (qualifier.isEmpty() || qualifier.equalsIgnoreCase(name + ".")) {
            columnsOf(table).forEach(column -> offers.add(qualifier + column));
          }
        });
    if (!word.isEmpty() && offers.stream().noneMatch(name -> startsWith(name, word))) {
      offers.addAll(KEYWORDS);
      try (ResultSet functions = connection.getMetaData().getFunctions(null, null, word + "%")) {
        while (functions.next()) {
          offers.add(functions.getString("FUNCTION_NAME").toLowerCase(Locale.ROOT));
        }
      }
    }
    return offers;
  }

  /** Another catalog's tables are listed only once it is named, since that asks its database. */
  private List<String> tables(String qualifier) throws SQLException {
    List<String> names = new ArrayList<>();
    String catalog = connection.getCatalog();
    String prefix = "";
    try (ResultSet catalogs = connection.getMetaData().getCatalogs()) {
      while (catalogs.next()) {
        String name = spelled(catalogs.getString(1)) + ".";
        if (startsWith(qualifier, name)) {
          catalog = catalogs.getString(1);
          prefix = name;
        } else {
          names.add(name);
        }
      }
    }
    String current = qualifier.isEmpty() ? connection.getSchema() : null;
    try (ResultSet tables = connection.getMetaData().getTables(catalog, null, "%", null)) {
      while (tables.next()) {
        String schema = tables.getString("TABLE_SCHEM");
        String place = schema.equalsIgnoreCase(current) ? "" : prefix + spelled(schema) + ".";
        names.add(place + spelled(tables.getString("TABLE_NAME")));
      }
    }
    return names;
  }

  /** Preparing reads no row, and finds the table as the statement will. */
  private List<String> columnsOf(String table) {
    try (PreparedStatement all = connection.prepareStatement("SELECT * FROM " + table)) {
      ResultSetMetaData columns = all.getMetaData();
      List<String> names = new ArrayList<>();
      for (int column = 1; column <= columns.getColumnCount(); column++) {
        names.add(spelled(columns.getColumnLabel(column)));
      }
      return names;
    } catch (SQLException noSuchTable) {
      return List.of();
    }
  }

  private static boolean startsWith(String text, String start) {
    return text.regionMatches(true, 0, start, 0, start.length());
  }

  private static String spelled(String name) {
    return name.matches("[\\p{L}_][\\p{L}\\d_]*") ? name : '"' + name.replace("\"", "\"\"") + '"';
  }

  /** The tables that a half-typed statement names, by their aliases and their last parts. */
  private static final class Mentions {
    final Map<String, String> tablesByName = new HashMap<>();
    boolean tableWanted;

    Mentions(String text, int cursor) {
      Lexer lexer = new Lexer(text);
      boolean amongTables = false;
      boolean wanted = false;
      String table = "";
      for (Lexeme next = lexer.nextSignificant();
          next.kind() != Lexeme.Kind.END;
          next = lexer.nextSignificant()) {
        String word = next.text().toLowerCase(Locale.ROOT);
        boolean name = next.kind() == Lexeme.Kind.WORD || next.kind() == Lexeme.Kind.QUOTED_NAME;
        if (BEFORE_TABLE.contains(word) || (amongTables && next.is(","))) {
          // DESC also ends a key of ORDER BY.
          amongTables = !word.equals("desc") || text.substring(0, next.start()).isBlank();
          wanted = amongTables;
          table = "";
        } else if (AFTER_TABLES.contains(word) || next.is(";")) {
          amongTables = false;
          wanted = false;
        } else if (amongTables && (name || next.is("."))) {
          table += wanted || next.is(".") ? next.text() : "";
          wanted = next.is(".");
          tablesByName.put(word, table);
        }
        tableWanted = next.end() <= cursor ? wanted : tableWanted;
      }
    }
  }
}
