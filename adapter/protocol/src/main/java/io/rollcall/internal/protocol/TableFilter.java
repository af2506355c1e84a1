package io.rollcall.internal.protocol;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Filter rules, in the syntax of TiDB's table filter. The last rule that matches a name decides,
 * and a name that none matches is excluded. Immutable; filters with the same rules are equal.
 */
public final class TableFilter {
  /** Admits every table of every catalog. */
  public static final TableFilter ALL = parseWithCatalogs(List.of("*.*.*"));

  private final List<FilterRule> rules;
  private final List<String> texts;

  private final @Nullable TableFilter outer;

  private TableFilter(List<FilterRule> rules) {
    this(rules, null);
  }

  private TableFilter(List<FilterRule> rules, @Nullable TableFilter outer) {
    this.outer = outer;
    this.rules = List.copyOf(rules);
    texts = rules.stream().map(FilterRule::text).toList();
  }

  /** Rules of the form {@code schema.table}. An item may hold several lines. */
  public static TableFilter parse(List<String> rules) {
    return parse(rules, false);
  }

  /** Rules that may also be {@code catalog.schema.table}. Without a catalog they mean our own. */
  public static TableFilter parseWithCatalogs(List<String> rules) {
    return parse(rules, true);
  }

  /** Admits only what the other filter admits too. */
  public TableFilter within(TableFilter other) {
    return new TableFilter(rules, outer == null ? other : outer.within(other));
  }

  /** Excludes a table of our own, unless the rule that admits it has no wildcard. */
  public TableFilter onlyIfNamed(String schema, String table) {
    FilterRule deciding = deciding(Names.OWN_CATALOG, schema, table);
    if (deciding == null || !deciding.admits() || !deciding.text().matches(".*[*?\\[/].*")) {
      return this;
    }
    List<FilterRule> narrower = new ArrayList<>(rules);
    narrower.add(FilterRuleParser.parse("!" + schema + "." + table, false));
    return new TableFilter(narrower, outer);
  }

  /** Cuts a list of rules at each line's end, and each {@code ;} that is no part of a pattern. */
  public static List<String> split(String list) {
    return FilterRuleParser.split(list);
  }

  public static TableFilter parse(List<String> rules, boolean catalogs) {
    return new TableFilter(
        significant(rules).stream().map(rule -> FilterRuleParser.parse(rule, catalogs)).toList());
  }

  private static List<String> significant(List<String> rules) {
    return rules.stream()
        .flatMap(String::lines)
        .map(String::strip)
        .filter(rule -> !rule.isEmpty() && !rule.startsWith("#"))
        .toList();
  }

  /** For rules that name no catalog. */
  public boolean admits(String schema, String table) {
    return admits(Names.OWN_CATALOG, schema, table);
  }

  public boolean admits(String catalog, String schema, String table) {
    FilterRule rule = deciding(catalog, schema, table);
    return rule != null && rule.admits() && (outer == null || outer.admits(catalog, schema, table));
  }

  private @Nullable FilterRule deciding(String catalog, String schema, String table) {
    for (int i = rules.size() - 1; i >= 0; i--) {
      FilterRule rule = rules.get(i);
      if (rule.matchesSchema(catalog, schema) && rule.table().matches(table)) {
        return rule;
      }
    }
    return null;
  }

  /** For rules that name no catalog. */
  public boolean mayAdmitSchema(String schema) {
    return mayAdmitSchema(Names.OWN_CATALOG, schema);
  }

  /** False if no rule admits a table of the schema, or a later one excludes them all. */
  public boolean mayAdmitSchema(String catalog, String schema) {
    for (int i = rules.size() - 1; i >= 0; i--) {
      FilterRule rule = rules.get(i);
      if (rule.matchesSchema(catalog, schema) && (rule.admits() || rule.table().matchesAll())) {
        return rule.admits() && (outer == null || outer.mayAdmitSchema(catalog, schema));
      }
    }
    return false;
  }

  public boolean mayAdmitCatalog(String catalog) {
    for (int i = rules.size() - 1; i >= 0; i--) {
      FilterRule rule = rules.get(i);
      if (rule.catalog().matches(catalog)
          && (rule.admits() || (rule.schema().matchesAll() && rule.table().matchesAll()))) {
        return rule.admits() && (outer == null || outer.mayAdmitCatalog(catalog));
      }
    }
    return false;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof TableFilter filter
        && texts.equals(filter.texts)
        && Objects.equals(outer, filter.outer);
  }

  @Override
  public int hashCode() {
    return 31 * texts.hashCode() + Objects.hashCode(outer);
  }

  @Override
  public String toString() {
    return String.join(";", texts);
  }
}
