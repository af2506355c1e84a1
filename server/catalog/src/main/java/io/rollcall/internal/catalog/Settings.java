package io.rollcall.internal.catalog;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Setting;
import io.rollcall.internal.protocol.ZoneNames;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** A value for every {@link Setting}. */
public record Settings(Map<Setting, String> changed) {
  public static final Settings DEFAULTS = new Settings(Map.of());

  public Settings {
    changed = Map.copyOf(changed);
  }

  /** These settings with one changed. Refuses an unknown name or an impossible value. */
  public Settings with(String name, String value) {
    Setting setting = named(name);
    Map<Setting, String> values = new HashMap<>(changed);
    values.put(setting, setting.normalize(value));
    return new Settings(values);
  }

  public static Setting named(String name) {
    return Setting.find(name)
        .orElseThrow(
            () ->
                ErrorCode.UNKNOWN_NAME.error(
                    "There is no setting '%s'; the settings are %s.",
                    name,
                    String.join(", ", Arrays.stream(Setting.values()).map(Setting::key).toList())));
  }

  public String get(Setting setting) {
    return changed.getOrDefault(setting, setting.defaultValue());
  }

  public boolean flag(Setting setting) {
    return Boolean.parseBoolean(get(setting));
  }

  public ZoneId zone() {
    return ZoneNames.zone(get(Setting.TIME_ZONE));
  }

  public long millis(Setting setting) {
    return Long.parseLong(get(setting));
  }
}
