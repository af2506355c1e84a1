package io.rollcall.jdbc.internal;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import org.jspecify.annotations.Nullable;

/** Makes the SQLException subclass that JDBC prescribes for each SQLSTATE. */
final class Errors {
  static final String BAD_INDEX = "07009";
  static final String CANNOT_CONNECT = "08001";
  static final String CONNECTION_CLOSED = "08003";
  static final String CONNECTION_LOST = "08006";
  static final String OUTCOME_UNKNOWN = "08007";
  static final String WRONG_CALL = "HY010";

  private Errors() {}

  static SQLException of(String state, String message) {
    return switch (state.length() == 5 ? state.substring(0, 2) : "") {
      case "08" -> new SQLNonTransientConnectionException(message, state);
      case "0A" -> new SQLFeatureNotSupportedException(message, state);
      case "22" -> new SQLDataException(message, state);
      case "23" -> new SQLIntegrityConstraintViolationException(message, state);
      case "28" -> new SQLInvalidAuthorizationSpecException(message, state);
      case "42" -> new SQLSyntaxErrorException(message, state);
      default -> new SQLException(message, state);
    };
  }

  static SQLException of(String state, String message, Throwable cause) {
    SQLException failure = of(state, message);
    failure.initCause(cause);
    return failure;
  }

  static SQLException of(ErrorCode code, String message) {
    return of(code.sqlState(), message);
  }

  static SQLException of(RollcallException failure) {
    return of(failure.code(), failure.getMessage());
  }

  static SQLException unsupported(String feature) {
    return of(ErrorCode.UNSUPPORTED, "Rollcall does not support " + feature + ".");
  }

  static SQLException invalid(String message) {
    return of(ErrorCode.INVALID_ARGUMENT, message);
  }

  static SQLException timedOut(String message) {
    return new SQLTimeoutException(message, ErrorCode.CANCELLED.sqlState());
  }

  static void checkNotNegative(long value, String what) throws SQLException {
    if (value < 0) {
      throw invalid(what + " cannot be negative, but is " + value + ".");
    }
  }

  static <T> T given(@Nullable T argument, String what) throws SQLException {
    if (argument == null) {
      throw invalid(what + " cannot be null.");
    }
    return argument;
  }

  /** Checks a position that counts from 1, and returns it counted from 0. */
  static int index(int position, int count, String what) throws SQLException {
    if (position < 1 || position > count) {
      throw of(
          BAD_INDEX,
          "There is no "
              + what
              + " "
              + position
              + (count == 0 ? "; there are none." : "; they run from 1 to " + count + "."));
    }
    return position - 1;
  }
}
