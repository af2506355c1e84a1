package io.rollcall.jdbc.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.Setting;
import io.rollcall.internal.protocol.Trust;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** What a URL and its Properties ask for. Both take the same names, and the URL wins. */
public final class ConnectionOptions {
  public static final String PREFIX = "jdbc:rollcall:";

  private static final int DEFAULT_PORT = 8765;
  private static final String USER = "user";
  private static final String PASSWORD = "password";
  private static final String TLS = "tls";
  private static final String TLS_CA = "tls_ca";
  private static final String TABLES = "tables";
  private static final Pattern URL_FORM =
      Pattern.compile(PREFIX + "//([^/?]+)(?:/([^/?]*)(?:/([^/?]*)/?)?)?(?:\\?(.*))?");
  private static final Pattern HOST_FORM =
      Pattern.compile("(\\[[0-9A-Za-z:.%]+]|[0-9A-Za-z._-]+)(?::([0-9]{1,5}))?");

  private final List<InetSocketAddress> servers = new ArrayList<>();
  private final Map<String, String> properties = new TreeMap<>();
  private final String displayUrl;
  private @Nullable Boolean tls;
  private @Nullable String authorities;

  private ConnectionOptions(String url, @Nullable Properties given) throws SQLException {
    Matcher parts = URL_FORM.matcher(url);
    if (!parts.matches()) {
      throw malformedUrl();
    }
    for (String host : parts.group(1).split(",", -1)) {
      servers.add(address(host));
    }
    for (Map.Entry<String, String> option : options(url, given).entrySet()) {
      accept(option.getKey(), option.getValue());
    }
    if (Boolean.FALSE.equals(tls) && authorities != null) {
      throw Errors.invalid("tls_ca is given, but tls is false.");
    }
    putPathPart("catalog", parts.group(2));
    putPathPart("schema", parts.group(3));
    displayUrl = withoutPassword(url);
  }

  public static ConnectionOptions parse(String url, @Nullable Properties given)
      throws SQLException {
    return new ConnectionOptions(url, given);
  }

  /** With a login that replaces the URL's, where it is given. */
  public static ConnectionOptions parse(
      String url, @Nullable String user, @Nullable String password) throws SQLException {
    ConnectionOptions options = parse(Errors.given(url, "The URL"), null);
    options.accept(USER, requireNonNullElse(user, ""));
    options.accept(PASSWORD, requireNonNullElse(password, ""));
    return options;
  }

  /** Every option that has an effect, with its value. Tools ask while the URL is half typed. */
  public static DriverPropertyInfo[] describe(@Nullable String url, @Nullable Properties given)
      throws SQLException {
    Map<String, String> values = options(requireNonNullElse(url, ""), given);
    List<DriverPropertyInfo> all = new ArrayList<>();
    all.add(info(USER, values.get(USER), "The user's name"));
    all.add(info(PASSWORD, null, "The user's password"));
    DriverPropertyInfo secure =
        info(TLS, values.get(TLS), "Whether to use TLS, and check the server's name");
    secure.choices = new String[] {"true", "false"};
    all.add(secure);
    all.add(
        info(
            TLS_CA,
            values.get(TLS_CA),
            "A PEM file to trust in place of the JVM's authorities; turns TLS on"));
    all.add(
        info(
            TABLES,
            values.get(TABLES),
            "Filter rules that narrow what is seen, with ; between them"));
    for (Setting setting : Setting.values()) {
      String value = values.getOrDefault(setting.key(), setting.defaultValue());
      DriverPropertyInfo info = info(setting.key(), value, setting.description());
      info.choices = setting.isFlag() ? new String[] {"true", "false"} : null;
      all.add(info);
    }
    return all.toArray(DriverPropertyInfo[]::new);
  }

  /** Unresolved, in the order to try them. */
  List<InetSocketAddress> servers() {
    return servers;
  }

  /** Null without TLS. */
  @Nullable SSLSocketFactory tls() throws SQLException {
    if (!Boolean.TRUE.equals(tls) && authorities == null) {
      return null;
    }
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      List<X509Certificate> trusted =
          authorities == null ? List.of() : Trust.read(Path.of(authorities));
      context.init(null, Trust.in(trusted).getTrustManagers(), null);
      return context.getSocketFactory();
    } catch (IOException | GeneralSecurityException | InvalidPathException e) {
      throw Errors.of(Errors.CANNOT_CONNECT, "TLS cannot be set up. " + e.getMessage(), e);
    }
  }

  /** What the server is told. */
  Map<String, String> properties() {
    return properties;
  }

  String user() {
    return properties.getOrDefault(USER, "");
  }

  String displayUrl() {
    return displayUrl;
  }

  private void accept(String name, String value) throws SQLException {
    Optional<Setting> setting = Setting.find(name);
    if (setting.isEmpty() && !List.of(USER, PASSWORD, TLS, TLS_CA, TABLES).contains(name)) {
      String known =
          Arrays.stream(describe(null, null))
              .map(info -> info.name)
              .collect(Collectors.joining(", "));
      throw Errors.of(
          ErrorCode.UNKNOWN_NAME,
          "There is no connection option '" + name + "'; the options are " + known + ".");
    }
    if (value.isEmpty()) {
      return; // Tools pass the fields that their user left blank.
    }
    if (name.equals(TLS)) {
      tls = flag(value);
    } else if (name.equals(TLS_CA)) {
      authorities = value;
    } else {
      try {
        properties.put(name, setting.isPresent() ? setting.get().normalize(value) : value);
      } catch (RollcallException e) {
        throw Errors.of(e);
      }
    }
  }

  private static boolean flag(String value) throws SQLException {
    return switch (value.strip().toLowerCase(Locale.ROOT)) {
      case "false", "off", "0" -> false;
      case "true", "on", "1" -> true;
      default -> throw Errors.invalid("tls must be true or false, not '" + value + "'.");
    };
  }

  private void putPathPart(String name, @Nullable String encoded) throws SQLException {
    if (encoded != null && !encoded.isEmpty()) {
      properties.put(name, decode(encoded));
    }
  }

  private static Map<String, String> options(String url, @Nullable Properties given)
      throws SQLException {
    Map<String, String> options = new LinkedHashMap<>();
    if (given != null) {
      given
          .stringPropertyNames()
          .forEach(name -> options.put(name.toLowerCase(Locale.ROOT), given.getProperty(name)));
      // stringPropertyNames() leaves out put("push_down", false).
      given.forEach(
          (name, value) -> options.put(name.toString().toLowerCase(Locale.ROOT), value.toString()));
    }
    for (String pair : pairs(url)) {
      int equals = pair.indexOf('=');
      if (equals < 0) {
        throw Errors.of(
            Errors.CANNOT_CONNECT, "Each option in the URL must have the form name=value.");
      }
      options.put(nameOf(pair), decode(pair.substring(equals + 1)));
    }
    return options;
  }

  private static List<String> pairs(String url) {
    int query = url.indexOf('?');
    return query < 0
        ? List.of()
        : Arrays.stream(url.substring(query + 1).split("&", -1))
            .filter(pair -> !pair.isEmpty())
            .toList();
  }

  private static String nameOf(String pair) throws SQLException {
    return decode(pair.substring(0, pair.indexOf('='))).toLowerCase(Locale.ROOT);
  }

  private static String withoutPassword(String url) throws SQLException {
    List<String> kept = new ArrayList<>();
    for (String pair : pairs(url)) {
      if (!nameOf(pair).equals(PASSWORD)) {
        kept.add(pair);
      }
    }
    return url.split("\\?", 2)[0] + (kept.isEmpty() ? "" : "?" + String.join("&", kept));
  }

  private static InetSocketAddress address(String text) throws SQLException {
    Matcher host = HOST_FORM.matcher(text);
    if (!host.matches()) {
      throw malformedUrl();
    }
    int port = host.group(2) == null ? DEFAULT_PORT : Integer.parseInt(host.group(2));
    if (port < 1 || port > 65_535) {
      throw Errors.of(Errors.CANNOT_CONNECT, "A port is from 1 to 65535, not " + port + ".");
    }
    return InetSocketAddress.createUnresolved(host.group(1), port);
  }

  private static String decode(String text) throws SQLException {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException e) {
      // Neither the text nor the cause is shown, since it may be a password.
      throw Errors.of(Errors.CANNOT_CONNECT, "The URL has a % without two hex digits; write %25.");
    }
  }

  private static SQLException malformedUrl() {
    return Errors.of(
        Errors.CANNOT_CONNECT,
        "The URL must have the form jdbc:rollcall://host[:port][,host...][/catalog[/schema]][?name=value&...].");
  }

  private static DriverPropertyInfo info(String name, @Nullable String value, String description) {
    DriverPropertyInfo info = new DriverPropertyInfo(name, value);
    info.description = description;
    return info;
  }
}
