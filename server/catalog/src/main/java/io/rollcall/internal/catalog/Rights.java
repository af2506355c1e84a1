package io.rollcall.internal.catalog;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.TableFilter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Who runs a statement, and what they may do.
 *
 * @param user null only on a server without logins, where it is whatever the client says
 * @param rules the tables that exist for them
 */
public record Rights(@Nullable String user, Role role, TableFilter rules) {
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
