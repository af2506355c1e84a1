package io.rollcall.node.internal.statement;

import io.rollcall.node.internal.statement.RedactableSql.Dialect;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the driver behind a pool's or a proxy's object knows. It is read from fields, because any
 * call may act: asking a lazy connection for its metadata makes it choose a shard.
 *
 * @param user null if the driver keeps it in no field that we know, like the database
 */
public record DriverFacts(Dialect dialect, @Nullable String user, @Nullable String database) {
  /** In the dialect that hides the most. */
  private static final DriverFacts UNKNOWN = new DriverFacts(Dialect.MYSQL, null, null);

  private static final int MAX_WRAPPERS = 16;
  private static final Pattern MYSQL =
      Pattern.compile("(com\\.mysql|org\\.mariadb|com\\.tidb|com\\.oceanbase|com\\.singlestore)\\..*");
  private static final Pattern STANDARD =
      Pattern.compile(
          "(org\\.(postgresql|h2|hsqldb|sqlite|duckdb|firebirdsql|apache\\.derby)|oracle\\.jdbc|com\\.(microsoft|ibm|sap|clickhouse|amazon\\.redshift|yugabyte)|net\\.(snowflake|sourceforge\\.jtds)|io\\.(trino|rollcall\\.jdbc))\\..*");
  private static final Set<String> USERS = Set.of("user", "userName", "username");
  private static final Set<String> DATABASES = Set.of("database", "databaseName", "sCatalog");

  /** Where drivers keep the user and the database, apart from the connection itself. */
  private static final Set<String> SETTINGS = Set.of("queryExecutor", "conf", "session");

  private static final ClassValue<Fields> FIELDS =
      new ClassValue<>() {
        @Override
        protected Fields computeValue(Class<?> type) {
          return Fields.of(type);
        }
      };

  /** The dialect is null unless the class is a known driver's. */
  private record Fields(
      @Nullable Dialect dialect,
      List<Field> wrapped,
      List<Field> settings,
      List<Field> users,
      List<Field> databases) {

    static Fields of(Class<?> type) {
      String name = type.getName();
      Dialect dialect =
          MYSQL.matcher(name).matches()
              ? Dialect.MYSQL
              : STANDARD.matcher(name).matches() ? Dialect.STANDARD : null;
      List<Field> all = instanceFields(type);
      return new Fields(
          dialect,
          all.stream().filter(Fields::mayWrap).toList(),
          named(all, SETTINGS),
          named(all, USERS),
          named(all, DATABASES));
    }

    private static List<Field> instanceFields(Class<?> type) {
      List<Field> all = new ArrayList<>();
      try {
        for (Class<?> each = type; each != null; each = each.getSuperclass()) {
          if (each.getClassLoader() != null) {
            all.addAll(List.of(each.getDeclaredFields()));
          }
        }
      } catch (LinkageError absentType) {
        // A field of an optional library's type hides those beside it.
      }
      all.removeIf(field -> Modifier.isStatic(field.getModifiers()) || !field.trySetAccessible());
      return all;
    }

    private static boolean mayWrap(Field field) {
      return field.getType() == Object.class
          || Connection.class.isAssignableFrom(field.getType())
          || Statement.class.isAssignableFrom(field.getType());
    }

    private static List<Field> named(List<Field> all, Set<String> names) {
      return all.stream().filter(field -> names.contains(field.getName())).toList();
    }
  }

  /** For a statement or a connection. */
  public static DriverFacts behind(Object wrapper) {
    List<Object> found = new ArrayList<>(List.of(wrapper));
    DriverFacts best = UNKNOWN;
    for (int i = 0; i < found.size() && i < MAX_WRAPPERS; i++) {
      Object each = found.get(i);
      Object holder = Proxy.isProxyClass(each.getClass()) ? Proxy.getInvocationHandler(each) : each;
      Fields fields = FIELDS.get(holder.getClass());
      if (fields.dialect() != null) {
        best =
            new DriverFacts(
                fields.dialect(), text(holder, fields, true), text(holder, fields, false));
        if (best.user() != null) {
          break;
        }
      }
      for (Field field : fields.wrapped()) {
        Object inner = read(field, holder);
        if (inner instanceof Connection || inner instanceof Statement) {
          found.add(inner);
        }
      }
    }
    return best;
  }

  private static @Nullable String text(Object holder, Fields fields, boolean user) {
    String own = ownText(holder, fields, user);
    for (int i = 0; own == null && i < fields.settings().size(); i++) {
      Object settings = read(fields.settings().get(i), holder);
      own = settings == null ? null : ownText(settings, FIELDS.get(settings.getClass()), user);
    }
    return own;
  }

  private static @Nullable String ownText(Object holder, Fields fields, boolean user) {
    for (Field field : user ? fields.users() : fields.databases()) {
      if (read(field, holder) instanceof String text) {
        return text;
      }
    }
    return null;
  }

  private static @Nullable Object read(Field field, Object holder) {
    try {
      return field.get(holder);
    } catch (IllegalAccessException e) {
      return null;
    }
  }
}
