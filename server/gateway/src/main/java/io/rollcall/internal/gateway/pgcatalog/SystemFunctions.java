package io.rollcall.internal.gateway.pgcatalog;

import static io.rollcall.internal.protocol.DataType.BIGINT;
import static io.rollcall.internal.protocol.DataType.BOOLEAN;
import static io.rollcall.internal.protocol.DataType.INTEGER;
import static io.rollcall.internal.protocol.DataType.VARCHAR;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Streams;
import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.catalog.TableEntry;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.executor.expression.Declaration;
import io.rollcall.internal.executor.expression.Row;
import io.rollcall.internal.executor.expression.Signature;
import io.rollcall.internal.protocol.ArrayText;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.sql.text.Lexeme;
import io.rollcall.internal.sql.text.Lexer;
import io.rollcall.internal.sql.translate.FunctionLibrary;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The functions of pg_catalog. Each is declared under a name of its own, into which a statement is
 * respelled, since it may mean something else or nothing through the other protocols.
 */
public final class SystemFunctions implements FunctionLibrary {
  /** What takes a field of a composite value. */
  public static final String FIELD = "$field";

  private static final String PREFIX = "pg__";
  private static final Pattern INTERNAL_NAME = Pattern.compile("(?i)\\b" + PREFIX);

  /** Any number of arguments, of which what has no type counts as text. */
  private static final Signature ANY =
      given -> given.stream().map(type -> requireNonNullElse(type, VARCHAR)).toList();

  private static final List<Declaration> ALL =
      Stream.of(ofSession(), ofNames(), ofTables(), ofWhatWeLack()).flatMap(List::stream).toList();
  private static final Set<String> NAMES =
      ALL.stream().flatMap(each -> each.names().stream()).collect(Collectors.toSet());

  public static boolean has(String name) {
    return NAMES.contains(PREFIX + name);
  }

  public static String internalName(String name) {
    return PREFIX + name;
  }

  /** A message, with each function under the name that the client wrote. */
  public static String shownName(String text) {
    return INTERNAL_NAME.matcher(text).replaceAll("");
  }

  public static long oidOfTable(String written) {
    return table(written)
        .orElseThrow(() -> ErrorCode.UNKNOWN_TABLE.error("There is no table %.200s.", written));
  }

  @Override
  public List<Declaration> declarations() {
    return ALL;
  }

  private static List<Declaration> ofSession() {
    return List.of(
        function("version", VARCHAR)
            .by(
                in ->
                    "PostgreSQL "
                        + SessionFacts.POSTGRES_VERSION
                        + " (Rollcall "
                        + session().serverVersion()
                        + ")"),
        function("current_database", VARCHAR).by(in -> session().path().catalog()),
        function("current_catalog", VARCHAR).by(in -> session().path().catalog()),
        function("current_schemas", DataType.arrayOf(VARCHAR), BOOLEAN)
            .by(
                in ->
                    ArrayText.of(
                        in.integer(0) == 0
                            ? List.of(session().path().schema())
                            : List.of(SystemEngine.SCHEMA, session().path().schema()))),
        function("pg_backend_pid", INTEGER).by(in -> session().processId()),
        function("pg_get_userbyid", VARCHAR, BIGINT).by(in -> session().user()),
        function("current_setting", VARCHAR, VARCHAR).by(in -> session().setting(in.text(0))),
        function("current_setting", VARCHAR, VARCHAR, BOOLEAN)
            .by(
                in ->
                    in.integer(1) != 0
                            && session().settings().keySet().stream()
                                .noneMatch(in.text(0)::equalsIgnoreCase)
                        ? null
                        : session().setting(in.text(0))),
        function("set_config", VARCHAR, VARCHAR, VARCHAR, BOOLEAN)
            .by(
                in -> {
                  session().set(in.text(0), in.text(1), in.integer(2) != 0);
                  return session().setting(in.text(0));
                }),
        privilege("has_table_privilege"),
        privilege("has_any_column_privilege"),
        privilege("has_column_privilege"),
        privilege("has_schema_privilege"),
        privilege("has_database_privilege"),
        constant("pg_has_role", BOOLEAN, true),
        constant("pg_is_in_recovery", BOOLEAN, false),
        constant("pg_encoding_to_char", VARCHAR, "UTF8"),
        constant("pg_client_encoding", VARCHAR, "UTF8"),
        constant("getdatabaseencoding", VARCHAR, "UTF8"));
  }

  /** A cast to regclass and its like gives the OID of a name, and the name of an OID. */
  private static List<Declaration> ofNames() {
    return List.of(
        function("regclass", BIGINT, VARCHAR).by(in -> oidOfTable(in.text(0))),
        function("to_regclass", BIGINT, VARCHAR).by(in -> table(in.text(0)).orElse(null)),
        function("regclass", VARCHAR, BIGINT).by(in -> tableName(in.integer(0))),
        function("regtype", BIGINT, VARCHAR)
            .by(
                in ->
                    PgType.oidNamed(in.text(0))
                        .orElseThrow(
                            () ->
                                ErrorCode.UNKNOWN_NAME.error(
                                    "There is no type %.200s.", in.text(0)))),
        function("to_regtype", BIGINT, VARCHAR).by(in -> PgType.oidNamed(in.text(0)).orElse(null)),
        function("regtype", VARCHAR, BIGINT).by(in -> PgType.format(in.integer(0), -1)),
        function("regnamespace", BIGINT, VARCHAR)
            .by(
                in ->
                    Optional.ofNullable(
                            SystemCatalog.current()
                                .schemaOids()
                                .get(Names.fold(nameParts(in.text(0)).get(0))))
                        .orElseThrow(
                            () ->
                                ErrorCode.UNKNOWN_NAME.error(
                                    "There is no schema %.200s.", in.text(0)))),
        function("regnamespace", VARCHAR, BIGINT)
            .by(in -> SystemCatalog.current().schemas().get(in.integer(0))),
        function("regrole", VARCHAR, BIGINT).by(in -> session().user()),
        // The columns that name a function hold its name here.
        function("regproc", VARCHAR, VARCHAR)
            .by(in -> in.text(0).replace(SystemEngine.SCHEMA + ".", "")),
        function("regproc", VARCHAR, BIGINT).by(in -> Long.toString(in.integer(0))),
        function("regprocedure", VARCHAR, BIGINT).by(in -> Long.toString(in.integer(0))),
        function("parse_ident", DataType.arrayOf(VARCHAR), VARCHAR)
            .by(in -> ArrayText.of(nameParts(in.text(0)))),
        function("format_type", VARCHAR, BIGINT, BIGINT)
            .passingNulls()
            .by(
                in ->
                    in.value(0) == null
                        ? null
                        : PgType.format(in.integer(0), in.value(1) == null ? -1 : in.integer(1))));
  }

  private static List<Declaration> ofTables() {
    return List.of(
        function("pg_table_is_visible", BOOLEAN, BIGINT)
            .by(
                in ->
                    entry(in)
                        .map(table -> SystemCatalog.current().isVisible(table.name()))
                        .orElse(null)),
        constant("pg_relation_is_publishable", BOOLEAN, false),
        constant("pg_type_is_visible", BOOLEAN, true),
        constant("pg_function_is_visible", BOOLEAN, true),
        constant("pg_collation_is_visible", BOOLEAN, true),
        function("obj_description", VARCHAR, BIGINT).by(SystemFunctions::remark),
        function("obj_description", VARCHAR, BIGINT, VARCHAR)
            .by(in -> in.text(1).equals("pg_class") ? remark(in) : null),
        function("col_description", VARCHAR, BIGINT, BIGINT)
            .by(
                in ->
                    SystemCatalog.current().columnsOf(in.integer(0)).stream()
                        .filter(
                            each ->
                                each.position() == in.integer(1)
                                    && !each.column().remark().isEmpty())
                        .map(each -> each.column().remark())
                        .findFirst()
                        .orElse(null)),
        function("pg_get_viewdef", VARCHAR, BIGINT)
            .by(in -> SystemCatalog.current().viewText(in.integer(0))),
        function("pg_get_viewdef", VARCHAR, BIGINT, BOOLEAN)
            .by(in -> SystemCatalog.current().viewText(in.integer(0))));
  }

  /**
   * Sizes on disk are not known, and there are no defaults, indexes, rules or routines to print.
   */
  private static List<Declaration> ofWhatWeLack() {
    Stream<Declaration> sizes =
        Stream.of(
                "pg_table_size",
                "pg_relation_size",
                "pg_total_relation_size",
                "pg_indexes_size",
                "pg_database_size",
                "pg_tablespace_size",
                "pg_stat_get_numscans")
            .map(name -> constant(name, BIGINT, null));
    Stream<Declaration> texts =
        Stream.of(
                "pg_get_expr",
                "pg_get_indexdef",
                "pg_get_constraintdef",
                "pg_get_triggerdef",
                "pg_get_ruledef",
                "pg_get_partkeydef",
                "pg_get_serial_sequence",
                "pg_get_statisticsobjdef_columns",
                "pg_get_functiondef",
                "pg_get_function_result",
                "pg_get_function_arguments",
                "pg_get_function_identity_arguments",
                "pg_tablespace_location",
                "shobj_description")
            .map(name -> constant(name, VARCHAR, null));
    return Streams.concat(
            sizes, texts, Stream.of(onComposites("_pg_expandarray"), onComposites(FIELD)))
        .toList();
  }

  private static Declaration.Builder function(String name, DataType result, DataType... arguments) {
    return Declaration.function(PREFIX + name).takes(arguments).gives(result);
  }

  private static Declaration constant(String name, DataType type, @Nullable Object value) {
    return Declaration.function(PREFIX + name)
        .takes(ANY)
        .gives(type)
        .passingNulls()
        .by(in -> value);
  }

  /** Tools take pg_index apart by these. It has no rows, so they need only be planned. */
  private static Declaration onComposites(String name) {
    return Declaration.function(PREFIX + name)
        .takes(ANY)
        .gives(INTEGER)
        .passingNulls()
        .by(
            in -> {
              throw ErrorCode.UNSUPPORTED.error("Rollcall does not support composite values.");
            });
  }

  /** Whatever the rules admit may be read, and written by a writer. The privilege comes last. */
  private static Declaration privilege(String name) {
    return Declaration.function(PREFIX + name)
        .takes(ANY)
        .gives(BOOLEAN)
        .by(
            in ->
                session().rights().has(Rights.Role.WRITER)
                    || (in.size() > 0
                        && String.valueOf(in.value(in.size() - 1))
                            .matches("(?is).*(select|usage|connect).*")));
  }

  private static SessionFacts session() {
    return SystemCatalog.current().session;
  }

  private static Optional<TableEntry> entry(Row in) {
    return Optional.ofNullable(SystemCatalog.current().tables().get(in.integer(0)));
  }

  private static @Nullable String remark(Row in) {
    return entry(in).map(TableEntry::remark).filter(remark -> !remark.isEmpty()).orElse(null);
  }

  private static Optional<Long> table(String written) {
    if (written.matches("[0-9]{1,10}")) {
      return Optional.of(Long.valueOf(written));
    }
    List<String> parts = nameParts(written);
    String schema = parts.size() == 1 ? null : parts.get(parts.size() - 2);
    String table = parts.get(parts.size() - 1);
    SystemTable ours =
        (schema == null || schema.equals(SystemEngine.SCHEMA)) && SystemEngine.has(table)
            ? SystemTable.ALL.get(table)
            : null;
    return ours != null
        ? Optional.of(ours.oid())
        : SystemCatalog.current()
            .find(requireNonNullElse(schema, session().path().schema()), table);
  }

  private static String tableName(long oid) {
    TableEntry entry = SystemCatalog.current().tables().get(oid);
    if (entry == null) {
      return oid == 0 ? "-" : Long.toString(oid);
    }
    TableName name = entry.name();
    return (SystemCatalog.current().isVisible(name) ? "" : quoted(name.schema()) + ".")
        + quoted(name.table());
  }

  private static String quoted(String name) {
    return name.matches("[a-z_][a-z0-9_]*") ? name : '"' + name.replace("\"", "\"\"") + '"';
  }

  /** Each in lower case, unless it is quoted. */
  private static List<String> nameParts(String written) {
    List<String> parts = new ArrayList<>();
    Lexer lexer = new Lexer(written);
    Lexeme next;
    do {
      next = lexer.nextSignificant();
      boolean quoted = next.kind() == Lexeme.Kind.QUOTED_NAME;
      if (!quoted && next.kind() != Lexeme.Kind.WORD) {
        throw notAName(written);
      }
      parts.add(quoted ? next.value() : next.text().toLowerCase(Locale.ROOT));
      next = lexer.nextSignificant();
    } while (next.is("."));
    if (next.kind() != Lexeme.Kind.END) {
      throw notAName(written);
    }
    return parts;
  }

  private static RollcallException notAName(String written) {
    return ErrorCode.INVALID_ARGUMENT.error("'%.100s' is no name.", written);
  }
}
