package io.rollcall.internal.gateway.postgres;

import io.rollcall.internal.catalog.InformationTable;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.gateway.pgcatalog.SystemEngine;
import io.rollcall.internal.gateway.pgcatalog.SystemFunctions;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.parse.TextLimits;
import io.rollcall.internal.sql.text.Lexeme;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the spellings that only PostgreSQL's tools use into ours: typed parameters, names in
 * pg_catalog, OPERATOR(..), the default collation, and the types of identifiers.
 */
final class Respelling {
  private static final String SYSTEM_SCHEMA =
      TableName.OWN_CATALOG + "." + SystemEngine.SCHEMA + ".";
  private static final int MAX_PARAMETERS = 65_535;
  private static final Set<String> PLAIN_COLLATIONS = Set.of("default", "C", "POSIX", "ucs_basic");
  private static final Set<String> COUNTING = Set.of("limit", "offset", "first", "next");
  private static final Set<String> BEFORE_TABLES = Set.of("from", "join", ",", "(");
  private static final Set<String> AFTER_FROM =
      Set.of("select", "where", "group", "order", "having", "window", "values", "limit");
  private static final Set<String> BEFORE_OPERANDS =
      Set.of(
          "select",
          "where",
          "and",
          "or",
          "not",
          "on",
          "when",
          "then",
          "else",
          "by",
          "in",
          "having",
          "case",
          "distinct",
          "between",
          "like");
  private static final Pattern ENDS_OPERAND = Pattern.compile("[\\w$']+|[])]");
  private static final Map<String, String> TYPES =
      Map.of(
          "oid",
          "BIGINT",
          "xid",
          "BIGINT",
          "name",
          "TEXT",
          "bpchar",
          "TEXT",
          "pg_node_tree",
          "TEXT",
          "int2vector",
          "SMALLINT[]",
          "oidvector",
          "BIGINT[]");

  /** A cast to one of these looks a name or an OID up, and so is a function here. */
  private static final Set<String> LOOKUPS =
      Set.of("regclass", "regtype", "regnamespace", "regproc", "regprocedure", "regrole");

  private final String source;
  private final Words words;
  private final IntFunction<@Nullable String> casts;
  private final StringBuilder out = new StringBuilder();
  private final NavigableSet<Integer> parameters = new TreeSet<>();
  private final Set<String> quotedNames = new HashSet<>();
  private final NavigableMap<Integer, Integer> shifts = new TreeMap<>();
  private final Deque<Level> outer = new ArrayDeque<>();
  private Level level = new Level(0, false);
  private final NavigableSet<Integer> users = new TreeSet<>();
  private boolean readsCatalog;
  private int copied;
  private int operandStart;

  /** The last lexeme's value, if it was text in quotes. */
  private @Nullable String lastText;

  /** The last lexeme, in lower case; a quotation mark for what is quoted. */
  private String previous = "";

  /** What is inside one pair of brackets. */
  private static final class Level {
    final int start;
    final boolean isCast;
    boolean inFrom;

    Level(int start, boolean isCast) {
      this.start = start;
      this.isCast = isCast;
    }
  }

  private Respelling(String source, IntFunction<@Nullable String> casts) {
    this.source = source;
    this.casts = casts;
    words = new Words(source);
  }

  /** The function gives the type to which a parameter is cast, if any, by its number. */
  static Respelled of(Script.Piece piece, IntFunction<@Nullable String> casts) {
    TextLimits.checkLength(piece.text());
    Respelling respelling = new Respelling(piece.text(), casts);
    while (!respelling.words.atEnd()) {
      respelling.step();
    }
    // The word is a column of Rollcall's own tables, and of none in the catalog.
    if (respelling.readsCatalog) {
      while (!respelling.users.isEmpty()) {
        respelling.replace(respelling.users.pollLast(), "user".length(), "current_user");
      }
    }
    return new Respelled(
        respelling.out.toString(),
        respelling.parameters,
        respelling.quotedNames,
        piece,
        respelling.shifts);
  }

  private void step() {
    out.append(source, copied, words.peek(0).start());
    int shift = out.length() - words.peek(0).start();
    if (shift != (shifts.isEmpty() ? 0 : shifts.lastEntry().getValue())) {
      shifts.put(out.length(), shift);
    }
    boolean inType = previous.equals("::") || (previous.equals("as") && level.isCast);
    if (!previous.equals(".") && !inType && words.peek(0).kind() != Lexeme.Kind.SIGN) {
      operandStart = out.length();
    }
    if (words.sees("OPERATOR", "(")) {
      operator();
    } else if (!dropCollation() && !lookUp() && !field() && !informationTable()) {
      boolean qualified = !previous.equals(".") && dropQualifier();
      Lexeme next = pass();
      out.append(inType ? typeName(next) : spelling(next, qualified));
      note(next);
    }
  }

  private Lexeme pass() {
    Lexeme next = words.next();
    copied = next.end();
    return next;
  }

  private void pass(int count) {
    IntStream.range(0, count).forEach(unused -> pass());
  }

  /** The count of lexemes that say pg_catalog and a dot, that far ahead. */
  private int qualifierAt(int skipped) {
    return Words.nameOf(words.peek(skipped)).equals(SystemEngine.SCHEMA)
            && words.peek(skipped + 1).is(".")
        ? 2
        : 0;
  }

  private boolean dropQualifier() {
    int length =
        words.sees(InformationTable.SCHEMA, ".") && words.peek(3).is("(") ? 2 : qualifierAt(0);
    pass(length);
    return length > 0;
  }

  private void operator() {
    pass(2);
    dropQualifier();
    out.append(' ');
    while (!words.atEnd() && !words.sees(")")) {
      out.append(pass().text());
    }
    pass();
    out.append(' ');
    previous = "=";
  }

  private boolean dropCollation() {
    boolean plain =
        words.sees("COLLATE")
            && PLAIN_COLLATIONS.contains(Words.nameOf(words.peek(1 + qualifierAt(1))));
    pass(plain ? 2 + qualifierAt(1) : 0);
    return plain;
  }

  /** Makes a call of x::regclass, or of CAST(x AS regclass). */
  private boolean lookUp() {
    boolean postfix = words.sees("::");
    if (!postfix && !(level.isCast && words.sees("AS"))) {
      return false;
    }
    int length = 2 + qualifierAt(1);
    String type = Words.nameOf(words.peek(length - 1));
    if (!LOOKUPS.contains(type) || words.peek(length).is("[")) {
      return false;
    }
    pass(length);
    String function = SystemFunctions.internalName(type);
    if (postfix && type.equals("regclass") && lastText != null) {
      // As in PostgreSQL, the name is looked up now. A constant can then choose what is loaded.
      replace(
          operandStart,
          out.length() - operandStart,
          "CAST(" + SystemFunctions.oidOfTable(lastText) + " AS BIGINT)");
    } else if (postfix) {
      replace(operandStart, 0, function + "(");
      out.append(')');
    } else {
      replace(level.start, "CAST".length(), function);
    }
    previous = ")";
    lastText = null;
    return true;
  }

  /** Makes a call of (composite).field. */
  private boolean field() {
    boolean found =
        previous.equals(")") && words.sees(".") && words.peek(1).kind() == Lexeme.Kind.WORD;
    if (found) {
      pass(2);
      replace(operandStart, 0, SystemFunctions.internalName(SystemFunctions.FIELD) + "(");
      out.append(')');
    }
    return found;
  }

  /** PostgreSQL's information_schema has other columns than ours, and its own names for types. */
  private boolean informationTable() {
    String table = Words.nameOf(words.peek(2));
    boolean found =
        !previous.equals(".")
            && Words.nameOf(words.peek(0)).equals(InformationTable.SCHEMA)
            && words.peek(1).is(".")
            && SystemEngine.hasInformation(table);
    if (found) {
      pass(3);
      readsCatalog = true;
      out.append(words.sees(".") ? "" : SYSTEM_SCHEMA).append('"').append(table).append('"');
      previous = "'";
    }
    return found;
  }

  private void replace(int start, int length, String text) {
    out.replace(start, start + length, text);
    int growth = text.length() - length;
    List<Integer> laterUsers = List.copyOf(users.tailSet(start, length == 0));
    users.removeAll(laterUsers);
    laterUsers.forEach(place -> users.add(place + growth));
    Map<Integer, Integer> later = new HashMap<>(shifts.tailMap(start, false));
    shifts.tailMap(start, false).clear();
    later.forEach((place, shift) -> shifts.put(place + growth, shift + growth));
  }

  private String typeName(Lexeme next) {
    String name = Words.nameOf(next);
    if (name.equals("char") && next.kind() == Lexeme.Kind.QUOTED_NAME) {
      return "TEXT";
    }
    if ((name.equals("char") || name.equals("character"))
        && !words.sees("(")
        && !words.sees("VARYING")) {
      return "CHAR(1)";
    }
    return LOOKUPS.contains(name) ? "BIGINT" : TYPES.getOrDefault(name, next.text());
  }

  private String spelling(Lexeme next, boolean qualified) {
    if (next.kind() == Lexeme.Kind.PARAMETER && !next.is("?")) {
      return parameter(next);
    }
    String name = Words.nameOf(next);
    if (name.isEmpty() || previous.equals(".") || words.sees(".")) {
      return next.text();
    }
    boolean startsTable = expectsTable();
    if (startsTable && SystemEngine.has(name) && words.sees("(", ")")) {
      pass(2); // a function without arguments, which is a table here
    }
    if (words.sees("(") || name.equals("current_catalog")) {
      return SystemFunctions.has(name)
          ? SystemFunctions.internalName(name) + (words.sees("(") ? "" : "()")
          : qualified ? name : next.text();
    }
    if (next.is("user") && !previous.equals("as")) {
      users.add(out.length());
    }
    if (startsTable && (qualified || SystemEngine.has(name))) {
      readsCatalog = true;
      return SYSTEM_SCHEMA + next.text();
    }
    // Clients look for a label in the case that PostgreSQL gives it.
    return previous.equals("as") && next.kind() == Lexeme.Kind.WORD ? name : next.text();
  }

  private boolean expectsTable() {
    return level.inFrom && BEFORE_TABLES.contains(previous);
  }

  private String parameter(Lexeme written) {
    int number = written.text().length() > 6 ? 0 : Integer.parseInt(written.text().substring(1));
    if (number < 1 || number > MAX_PARAMETERS) {
      throw ErrorCode.UNBOUND_PARAMETER.error("There is no parameter %.20s.", written.text());
    }
    parameters.add(number);
    String type = casts.apply(number);
    return type == null || COUNTING.contains(previous)
        ? written.text()
        : "CAST(" + written.text() + " AS " + type + ")";
  }

  private void note(Lexeme next) {
    if (next.kind() == Lexeme.Kind.QUOTED_NAME) {
      quotedNames.add(next.value());
    }
    String word =
        next.kind() == Lexeme.Kind.WORD || next.kind() == Lexeme.Kind.SIGN
            ? next.text().toLowerCase(Locale.ROOT)
            : "'";
    if (word.equals("(") || word.equals("[")) {
      boolean afterName =
          ENDS_OPERAND.matcher(previous).matches() && !BEFORE_OPERANDS.contains(previous);
      boolean holdsTables = expectsTable();
      outer.push(level);
      level = new Level(afterName ? operandStart : out.length() - 1, previous.equals("cast"));
      level.inFrom = holdsTables;
    } else if ((word.equals(")") || word.equals("]")) && !outer.isEmpty()) {
      operandStart = level.start;
      level = outer.pop();
    } else if (!previous.equals(".") && (word.equals("from") || AFTER_FROM.contains(word))) {
      level.inFrom = word.equals("from") && !previous.equals("distinct");
    }
    previous = word;
    lastText = next.kind() == Lexeme.Kind.STRING ? next.value() : null;
  }
}
