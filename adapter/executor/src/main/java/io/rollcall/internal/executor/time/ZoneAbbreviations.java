package io.rollcall.internal.executor.time;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TimeZone;

/** The commonest abbreviations. As in PostgreSQL, each is one offset all year, even CET. */
public final class ZoneAbbreviations {
  private static final Map<String, ZoneId> OFFSETS = offsets();

  private static final Set<String> SECOND_MEANINGS = Set.of("IST+05:30", "CST+08:00", "WEST+01:00");

  private ZoneAbbreviations() {}

  public static Optional<ZoneId> find(String abbreviation) {
    return Optional.ofNullable(OFFSETS.get(abbreviation.toUpperCase(Locale.ROOT)));
  }

  /** A region's winter and summer time, such as {@code 3600 CET,7200 CEST}. */
  static String of(ZoneId region) {
    TimeZone zone = TimeZone.getTimeZone(region);
    StringJoiner known = new StringJoiner(",");
    for (boolean summer : new boolean[] {false, true}) {
      String name = zone.getDisplayName(summer, TimeZone.SHORT, Locale.US);
      ZoneOffset offset =
          ZoneOffset.ofTotalSeconds(
              (zone.getRawOffset() + (summer ? zone.getDSTSavings() : 0)) / 1000);
      // Java invents names that the database of zones does not have.
      boolean real = offset.equals(OFFSETS.get(name)) || SECOND_MEANINGS.contains(name + offset);
      if (real && (!summer || zone.useDaylightTime())) {
        known.add(offset.getTotalSeconds() + " " + name);
      }
    }
    return known.toString();
  }

  private static Map<String, ZoneId> offsets() {
    String table =
        "-10 HST,-09 AKST,-08 PST AKDT,-07 MST PDT,-06 CST MDT,-05 EST CDT,-04 EDT AST,-03:30 NST,"
            + "-03 ADT BRT,-02:30 NDT,Z Z ZULU UT UTC UCT GMT WET,+01 CET MET BST WAT,"
            + "+02 CEST MEST EET SAST IST,+03 EEST MSK EAT IDT,+05 PKT,+08 HKT SGT AWST,+09 JST KST,"
            + "+09:30 ACST,+10 AEST,+10:30 ACDT,+11 AEDT,+12 NZST,+13 NZDT";
    Map<String, ZoneId> offsets = new HashMap<>();
    for (String line : table.split(",", -1)) {
      String[] words = line.split(" ", -1);
      for (int i = 1; i < words.length; i++) {
        offsets.put(words[i], ZoneOffset.of(words[0]));
      }
    }
    return offsets;
  }
}
