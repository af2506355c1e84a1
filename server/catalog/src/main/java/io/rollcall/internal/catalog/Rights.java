package io.rollcall.internal.catalog;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.TableFilter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Who runs a statement, and what they may do.
 *
 * @param user null only on a server without logins, where it is whatever the client says
 * @param rules the tables that exist for them
 */
public record Rights(@Nullable String user, Role role, TableFilter rules) {
  /** These show the application's own data, so no wildcard grants them. */
  private static final List<TableName> INSPECTING =
      List.of(TableName.own("jvm", "objects"), TableName.own("jvm", "calls"));

  public static final Rights UNRESTRICTED = new Rights(null, Role.ADMIN, TableFilter.ALL);

  /** Each may do all that those before it may. */
  public enum Role {
    READER,
    WRITER,
    ADMIN;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Rights {
    if (role != Role.ADMIN) {
      for (TableName function : INSPECTING) {
        rules = rules.onlyIfNamed(function.schema(), function.table());
      }
    }
  }

  /** Whether it is one of the functions that need a node's option {@code inspect}. */
  public static boolean isInspecting(TableName name) {
    return INSPECTING.contains(name.calledWith(List.of()).folded());
  }

  public boolean has(Role needed) {
    return role.compareTo(needed) >= 0;
  }

  /** The deed completes "may not", as in "forget a node". */
  public void require(Role needed, String deed) {
    if (!has(needed)) {
      throw ErrorCode.NOT_ALLOWED.error(
          "User %s is a %s and may not %s; that takes the role %s.",
          user, role.label(), deed, needed.label());
    }
  }

  /** The one user whose Rollcall statements they may see and kill; null if they may all. */
  public @Nullable String onlyStatementsOf() {
    return has(Role.ADMIN) ? null : requireNonNull(user);
  }
}
