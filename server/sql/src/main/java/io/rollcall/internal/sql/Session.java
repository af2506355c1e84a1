package io.rollcall.internal.sql;

import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.catalog.Settings;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Setting;
import io.rollcall.internal.protocol.TableFilter;

/** What a connection keeps between statements. Thread-safe. */
public final class Session {
  private Settings settings = Settings.DEFAULTS;
  private Settings initial = Settings.DEFAULTS;
  private SchemaName path = SchemaName.DEFAULT;
  private final Rights rights;
  private TableFilter rules;
  private boolean readOnly;

  public Session() {
    this(Rights.UNRESTRICTED);
  }

  public Session(Rights rights) {
    this.rights = rights;
    rules = rights.rules();
  }

  public Rights rights() {
    return rights;
  }

  public synchronized Settings settings() {
    return settings;
  }

  /**
   * A value that the client connects with, and that RESET returns to. Refuses as {@link #change}.
   */
  public synchronized void set(String name, String value) {
    initial = initial.with(name, value);
    change(name, value);
  }

  /** Refuses an unknown name or an impossible value. */
  public synchronized void change(String name, String value) {
    settings = settings.with(name, value);
  }

  public synchronized void reset(Setting setting) {
    change(setting.key(), initial.get(setting));
  }

  /** Where the parts that a table's name leaves out are taken from. */
  public synchronized SchemaName path() {
    return path;
  }

  /** The caller has checked that the schema exists, and gives its declared spelling. */
  public synchronized void use(SchemaName name) {
    path = name;
  }

  public synchronized TableFilter rules() {
    return rules;
  }

  /** From now on, only the tables that these rules and the user's admit exist for this session. */
  public synchronized void showOnly(TableFilter admitted) {
    rules = admitted.within(rights.rules());
  }

  public void checkIsWriter() {
    rights.require(Rights.Role.WRITER, "create, write, rename or drop anything");
  }

  public void checkMayWrite() {
    checkIsWriter();
    if (isReadOnly()) {
      throw ErrorCode.READ_ONLY.error(
          "The connection is read-only, so it cannot change the catalog.");
    }
  }

  public synchronized boolean isReadOnly() {
    return readOnly;
  }

  public synchronized void setReadOnly(boolean value) {
    readOnly = value;
  }
}
