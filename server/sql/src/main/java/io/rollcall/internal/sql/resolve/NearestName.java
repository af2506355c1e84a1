package io.rollcall.internal.sql.resolve;

import io.rollcall.internal.catalog.NameScope;
import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.catalog.TableEntry;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.lookup.CatalogView;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.RollcallException;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggests what a name that does not exist was meant to be, among those that the user may see. */
final class NearestName {
  private static final int MAX_TYPOS = 2;

  /** A hint is not worth waiting for a provider that the statement did not need. */
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  private NearestName() {}

  /** The end of the error's sentence, which may be empty. */
  static String hint(TableName missing, SqlIdentifier written, SchemaName path, CatalogView all) {
    CatalogView catalog = all.within(PATIENCE);
    Set<String> homes = new LinkedHashSet<>();
    if (written.names.size() == 2) {
      // shop.orders, where shop is a catalog.
      catalog.findCatalog(missing.schema()).ifPresent(homes::add);
    }
    catalog.findCatalog(missing.catalog()).ifPresent(homes::add);
    if (homes.isEmpty()) {
      return ", nor a catalog " + missing.catalog();
    }
    homes.add(TableName.OWN_CATALOG);
    return homes.stream()
        .flatMap(home -> nearest(missing.folded(), home, catalog).stream())
        .findFirst()
        .map(name -> "; did you mean " + spelled(name, path) + "?")
        .orElse("");
  }

  private static String spelled(TableName name, SchemaName path) {
    return name.schemaName().isOwn() && !path.isOwn()
        ? name.catalog() + "." + name
        : name.toString();
  }

  private static Optional<TableName> nearest(TableName wanted, String home, CatalogView catalog) {
    LevenshteinDistance distance =
        new LevenshteinDistance(Math.min(MAX_TYPOS, wanted.table().length() / 3));
    ToIntFunction<TableName> typos =
        name -> distance.apply(Names.fold(name.table()), wanted.table());
    try {
      NameScope near = NameScope.ALL.and(name -> typos.applyAsInt(name) >= 0);
      return catalog.tables(List.of(home), near, warning -> {}).stream()
          .map(TableEntry::name)
          .filter(name -> !name.folded().equals(wanted))
          .min(
              Comparator.comparingInt(typos)
                  .thenComparing(name -> !name.folded().schema().equals(wanted.schema())));
    } catch (RollcallException e) {
      return Optional.empty();
    }
  }
}
