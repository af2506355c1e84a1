package io.rollcall.node.internal.statement;

import io.rollcall.node.internal.statement.RedactableSql.Dialect;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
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
      Pattern.compile(
          "(com\\.mysql|org\\.mariadb|com\\.tidb|com\\.oceanbase|com\\.singlestore)\\..*");
  private static final Pattern STANDARD =
      Pattern.compile(
          "(org\\.(postgresql|h2|hsqldb|sqlite|duckdb|firebirdsql|apache\\.derby)|oracle\\.jdbc|com\\.(microsoft|ibm|sap|clickhouse|amazon\\.redshift|yugabyte)|net\\.(snowflake|sourceforge\\.jtds)|io\\.(trino|rollcall\\.jdbc))\\..*");
  private static final Set<String> USERS = Set.of("user", "userName", "username");
  private static final Set<String> DATABASES = Set.of("database", "databaseName", "sCatalog");

  /** Where drivers keep the user and the database, apart from the connection itself. */
  private static final Set<String> SETTINGS = Set.of("queryExecutor", "conf", "session");

  private static final ClassValue<Optional<String>> DIALECT =
      forEachClass(
          type ->
              MYSQL.matcher(type.getName()).matches()
                  ? Optional.of(Dialect.MYSQL.name())
                  : STANDARD.matcher(type.getName()).matches()
                      ? Optional.of(Dialect.STANDARD.name())
                      : Optional.empty());
  private static final ClassValue<List<Field>> WRAPPED =
      fields(
          field ->
              field.getType() == Object.class
                  || Connection.class.isAssignableFrom(field.getType())
                  || Statement.class.isAssignableFrom(field.getType()));
  private static final ClassValue<List<Field>> SETTINGS_FIELDS = named(SETTINGS);
  private static final ClassValue<List<Field>> USER_FIELDS = named(USERS);
  private static final ClassValue<List<Field>> DATABASE_FIELDS = named(DATABASES);

  /** For a statement or a connection. */
  public static DriverFacts behind(Object wrapper) {
    List<Object> found = new ArrayList<>();
    found.add(wrapper);
    DriverFacts best = UNKNOWN;
    for (int i = 0; i < found.size() && i < MAX_WRAPPERS && best.user() == null; i++) {
      Object each = found.get(i);
      Object holder = each instanceof Proxy ? Proxy.getInvocationHandler(each) : each;
      Optional<String> dialect = DIALECT.get(holder.getClass());
      if (dialect.isPresent()) {
        best =
            new DriverFacts(
                Dialect.valueOf(dialect.get()),
                text(holder, USER_FIELDS),
                text(holder, DATABASE_FIELDS));
      }
      for (Field field : WRAPPED.get(holder.getClass())) {
        Object inner = read(field, holder);
        if (inner instanceof Connection || inner instanceof Statement) {
          found.add(inner);
        }
      }
    }
    return best;
  }

  private static @Nullable String text(Object holder, ClassValue<List<Field>> fields) {
    String text = ownText(holder, fields);
    for (Field field : SETTINGS_FIELDS.get(holder.getClass())) {
      Object settings = text == null ? read(field, holder) : null;
      text = settings == null ? text : ownText(settings, fields);
    }
    return text;
  }

  private static @Nullable String ownText(Object holder, ClassValue<List<Field>> fields) {
    for (Field field : fields.get(holder.getClass())) {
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

  private static ClassValue<List<Field>> named(Set<String> names) {
    return fields(field -> names.contains(field.getName()));
  }

  private static ClassValue<List<Field>> fields(Predicate<Field> wanted) {
    return forEachClass(
        type -> {
          List<Field> all = new ArrayList<>();
          try {
            for (Class<?> each = type; each != null; each = each.getSuperclass()) {
              all.addAll(List.of(each.getDeclaredFields()));
            }
          } catch (LinkageError absentType) {
            // A field of an optional library's type hides those beside it.
          }
          return all.stream()
              .filter(field -> !Modifier.isStatic(field.getModifiers()))
              .filter(wanted.and(Field::trySetAccessible))
              .toList();
        });
  }

  /** A value must be of the JDK's own types, or a driver's class would keep our loader alive. */
  private static <T> ClassValue<T> forEachClass(Function<Class<?>, T> compute) {
    return new ClassValue<>() {
      @Override
      protected T computeValue(Class<?> type) {
        return compute.apply(type);
      }
    };
  }
}
