package io.rollcall.adapter;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.sql.DriverManager;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.SchemaFactory;
import org.apache.calcite.schema.SchemaPlus;

/**
 * Makes a Calcite schema of one schema of a Rollcall server, which it reaches through {@code
 * rollcall-driver.jar}. The operands are {@code url}, {@code schema} (by default the name under
 * which it is mounted), {@code user} and {@code password}.
 */
public final class RollcallSchemaFactory implements SchemaFactory {
  private static final List<String> OPERANDS = List.of("url", "schema", "user", "password");

  /** Calcite adds these to the operands of every schema in a model. */
  private static final Set<String> FROM_CALCITE = Set.of("baseDirectory", "modelUri", "tables");

  private static final Pattern PARTIAL_RESULTS =
      Pattern.compile("[?&]partial_results=(?!false\\b)", Pattern.CASE_INSENSITIVE);

  /** Calcite calls this. */
  public RollcallSchemaFactory() {}

  @Override
  public Schema create(SchemaPlus parent, String name, Map<String, Object> operands) {
    for (String operand : operands.keySet()) {
      if (!OPERANDS.contains(operand) && !FROM_CALCITE.contains(operand)) {
        throw new IllegalArgumentException(
            "There is no operand '"
                + operand
                + "'; the operands are "
                + String.join(", ", OPERANDS)
                + ".");
      }
    }
    if (!(operands.get("url") instanceof String url) || !url.startsWith("jdbc:rollcall:")) {
      throw new IllegalArgumentException(
          "The operand url must be given, as jdbc:rollcall://HOST:PORT.");
    }
    if (PARTIAL_RESULTS.matcher(url).find()) {
      throw new IllegalArgumentException(
          "The url cannot have partial_results: Calcite would drop the warning that names a missing node.");
    }
    Properties login = new Properties();
    // For the same reason, whatever the server's default.
    login.setProperty("partial_results", "false");
    Stream.of("user", "password")
        .filter(operands::containsKey)
        .forEach(key -> login.setProperty(key, String.valueOf(operands.get(key))));
    return new RemoteSchema(
        zone ->
            DriverManager.getConnection(
                url + (url.contains("?") ? "&" : "?") + "time_zone=" + spelled(zone), login),
        String.valueOf(operands.getOrDefault("schema", name)));
  }

  /** To the server, as to PostgreSQL, GMT+9 and +9:00 lie to the west. */
  private static String spelled(ZoneId zone) {
    if (!(zone.normalized() instanceof ZoneOffset offset)) {
      return URLEncoder.encode(zone.getId(), UTF_8);
    }
    int seconds = offset.getTotalSeconds();
    return seconds == 0
        ? "UTC"
        : "%s%d:%02d"
            .formatted(
                seconds > 0 ? "-" : "%2B", Math.abs(seconds) / 3600, Math.abs(seconds) / 60 % 60);
  }
}
