package io.rollcall.internal.sql.analyze;

import java.util.regex.Pattern;

/**
 * Tells a function of PostgreSQL's that we lack, which is a refusal, from a name that is misspelt.
 */
final class AbsentFunctions {
  private static final Pattern NAMES =
      Pattern.compile(
          "(?i)(pg|jsonb?|array|regexp|ts|txid|has|inet|range|enum|xml|lo|uuid|brin|gin|gen|obj|col)_\\w+"
              + "|\\w+_(to_(json|xml|tsquery|tsvector|array)|agg)|to_(ascii|number|reg\\w+|tsquery|tsvector)"
              + "|(int[48]|num|ts|tstz|date)(multi)?range|a?(sin|cos|tan)[dh]|cotd|atan2d|(min_|trim_)?scale"
              + "|setseed|timeofday|normalize|unistr|parse_ident|bit_count|[gs]et_bit|set_byte|set_config"
              + "|(next|curr|last|set)val|isempty|(lower|upper)_in[cf]|host|hostmask|masklen|netmask|network"
              + "|family|abbrev|broadcast|point|area|current_(query|schemas)|format_type|xpath(_exists)?");

  private AbsentFunctions() {}

  /** For a name that no function of ours has. */
  static boolean isPostgres(String name) {
    return NAMES.matcher(name).matches();
  }
}
