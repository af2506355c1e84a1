package io.rollcall.internal.protocol;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Every way that a statement can fail, with the SQLSTATE that the user sees. */
public enum ErrorCode {
  UNBOUND_PARAMETER("07001"),
  UNEXPECTED_ROWS("07003"),
  NOT_A_QUERY("07005"),
  CONNECTION_GONE("08003"),
  PROTOCOL_VIOLATION("08P01"),
  UNSUPPORTED("0A000"),
  CARDINALITY("21000"),
  DATA("22000"),
  OUT_OF_RANGE("22003"),
  INVALID_DATETIME("22007"),
  DATETIME_OVERFLOW("22008"),
  DIVISION_BY_ZERO("22012"),
  INVALID_CAST("22018"),
  INVALID_REGEX("2201B"),
  INVALID_ENCODING("22021"),
  INVALID_ARGUMENT("22023"),
  INVALID_ESCAPE("22025"),
  ARRAY_SUBSCRIPT("2202E"),
  INVALID_TEXT("22P02"),
  INVALID_BINARY("22P03"),
  BAD_FILE("22P04"),
  CONSTRAINT("23000"),
  INVALID_CURSOR("24000"),
  TRANSACTION_STATE("25000"),
  READ_ONLY("25006"),
  NO_TRANSACTION("25P01"),
  FAILED_TRANSACTION("25P02"),
  UNKNOWN_PREPARED_STATEMENT("26000"),
  LOGIN_REFUSED("28000"),
  LOGIN_NEEDED("28000"),
  SCHEMA_NOT_EMPTY("2BP01"),
  UNKNOWN_CURSOR("34000"),
  UNKNOWN_SAVEPOINT("3B001"),
  UNKNOWN_DATABASE("3D000"),
  CONCURRENT_CHANGE("40001"),
  INVALID_STATEMENT("42000"),
  NOT_ALLOWED("42501"),
  SYNTAX("42601"),
  DUPLICATE_COLUMN("42701"),
  UNKNOWN_COLUMN("42703"),
  UNKNOWN_NAME("42704"),
  ALREADY_EXISTS("42710"),
  TYPE_MISMATCH("42804"),
  WRONG_OBJECT("42809"),
  UNKNOWN_FUNCTION("42883"),
  UNKNOWN_TABLE("42P01"),
  DUPLICATE_CURSOR("42P03"),
  DUPLICATE_PREPARED_STATEMENT("42P05"),
  VIEW_CYCLE("42P17"),
  TOO_BUSY("53000"),
  NO_SPACE("53100"),
  MEMORY_BUDGET("53200"),
  TIME_BUDGET("53400"),
  LIMIT_EXCEEDED("54000"),
  TOO_COMPLEX("54001"),
  WRONG_STATE("55000"),
  CANCELLED("57014"),
  NODE_FAILURE("58000"),
  SOURCE_FAILURE("58000"),
  STORE_FAILURE("58010"),
  STORAGE_FAILURE("58020"),
  MALFORMED_MESSAGE("58030"),
  INTERNAL("XX000");

  private final String sqlState;

  ErrorCode(String sqlState) {
    this.sqlState = sqlState;
  }

  /** The code for a state that a peer sent; one that is unknown here counts as a node's failure. */
  public static ErrorCode ofSqlState(String sqlState) {
    for (ErrorCode code : values()) {
      if (code.sqlState.equals(sqlState)) {
        return code;
      }
    }
    return NODE_FAILURE;
  }

  public String sqlState() {
    return sqlState;
  }

  /** An exception whose message is one sentence, formatted as by {@link String#format}. */
  @SuppressWarnings("AnnotateFormatMethod") // the annotation's library is not a dependency
  public RollcallException error(String format, @Nullable Object... arguments) {
    return new RollcallException(this, String.format(Locale.ROOT, format, arguments));
  }
}
