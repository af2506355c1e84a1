package io.rollcall.internal.sql.resolve;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.rollcall.internal.catalog.Definition;
import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.catalog.Snapshot;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.ViewDefinition;
import io.rollcall.internal.catalog.lookup.CatalogView;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.sql.parse.Parser;
import io.rollcall.internal.sql.parse.TableReferences;
import io.rollcall.internal.sql.text.Positions;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.jspecify.annotations.Nullable;

/** Resolves names for one statement: one batch for each level of views, and no name twice. */
public final class Resolver {
  private final CatalogView catalog;
  private final Set<TableName> asked = new HashSet<>();
  private final Map<TableName, Definition> loaded = new HashMap<>();
  private final Map<TableName, List<TableName>> readByView = new HashMap<>();

  /** A view on the way down, and the names in it that are yet to be followed. */
  private record Visit(ViewDefinition view, Iterator<TableName> remaining) {}

  public Resolver(CatalogView catalog) {
    this.catalog = catalog;
  }

  /** Refuses a name that does not exist, and suggests the nearest that does. */
  public Resolved resolve(List<SqlIdentifier> references, SchemaName path) {
    List<TableName> names =
        references.stream().map(name -> TableReferences.qualify(name, path)).toList();
    load(names);
    for (int i = 0; i < names.size(); i++) {
      if (!loaded.containsKey(names.get(i).folded())) {
        throw unknown(references.get(i), path);
      }
    }
    return follow(names);
  }

  /** Resolves a view that is about to be stored, as if it had its name already. */
  public Resolved resolveNew(ViewDefinition view, List<SqlIdentifier> references) {
    asked.add(view.name().folded());
    readByView.put(
        view.name().folded(),
        references.stream().map(name -> TableReferences.qualify(name, view.path())).toList());
    loaded.put(view.name().folded(), view);
    return resolve(references, view.path());
  }

  /** One name's own definition. What a view reads is not looked at. */
  public Definition definition(SqlIdentifier reference, SchemaName path) {
    TableName name = TableReferences.qualify(reference, path);
    loadLevel(List.of(name));
    Definition definition = find(name);
    if (definition instanceof Definition.Unreadable unreadable) {
      throw unreadable.failure();
    }
    if (definition == null) {
      throw unknown(reference, path);
    }
    return definition;
  }

  /** The error for a name that does not exist. */
  public RollcallException unknown(SqlIdentifier reference, SchemaName path) {
    TableName name = TableReferences.qualify(reference, path);
    Optional<String> gone = catalog.whereItWent(name);
    RollcallException error =
        Positions.error(
            ErrorCode.UNKNOWN_TABLE,
            "There is no "
                + (name.arguments().isEmpty() ? "table " : "table function ")
                + name
                + (gone.isPresent() ? "" : NearestName.hint(name, reference, path, catalog)),
            reference.getParserPosition());
    return withPast(error, gone);
  }

  private static RollcallException withPast(RollcallException error, Optional<String> gone) {
    return gone.map(past -> error.code().error("%s %s", error.getMessage(), past)).orElse(error);
  }

  /** Loads these names and all that their views read. What is missing is no error yet. */
  public void load(Collection<TableName> names) {
    Collection<TableName> level = names;
    while (!level.isEmpty()) {
      level = loadLevel(level);
    }
  }

  /** Loads these names alone, and returns those that their views read. */
  private Set<TableName> loadLevel(Collection<TableName> names) {
    List<TableName> fresh = names.stream().filter(name -> asked.add(name.folded())).toList();
    if (!fresh.isEmpty()) {
      // A provider that has no functions gives its table, whatever the arguments.
      catalog.resolve(fresh).definitions().entrySet().stream()
          .filter(
              each ->
                  each.getValue() instanceof Definition.Unreadable
                      || each.getValue().name().arguments().equals(each.getKey().arguments()))
          .forEach(each -> loaded.put(each.getKey(), each.getValue()));
    }
    // A set: views that each read the next one twice would double a list at every level.
    Set<TableName> next = new HashSet<>();
    for (TableName name : names) {
      if (find(name) instanceof ViewDefinition view) {
        readBy(view).stream().filter(read -> !asked.contains(read.folded())).forEach(next::add);
      }
    }
    return next;
  }

  /** What has been loaded under a name. */
  public @Nullable Definition find(TableName name) {
    return loaded.get(name.folded());
  }

  /** Checks names that have been loaded. It keeps its own stack, since views nest to any depth. */
  public Resolved follow(List<TableName> names) {
    Map<TableName, Definition> reached = new HashMap<>();
    Map<TableName, ViewDefinition> finished = new LinkedHashMap<>();
    Deque<Visit> way = new ArrayDeque<>();
    Iterator<TableName> roots = names.iterator();
    while (roots.hasNext() || !way.isEmpty()) {
      Visit visit = way.peekLast();
      if (visit != null && !visit.remaining.hasNext()) {
        finished.put(visit.view.name().folded(), way.removeLast().view);
        continue;
      }
      TableName name = visit == null ? roots.next() : visit.remaining.next();
      Definition definition = readable(name, visit);
      boolean first = reached.put(name.folded(), definition) == null;
      if (definition instanceof ViewDefinition view) {
        if (first) {
          way.addLast(new Visit(view, requireNonNull(readByView.get(name.folded())).iterator()));
        } else if (!finished.containsKey(name.folded())) {
          throw cycle(view, way);
        }
      }
    }
    return new Resolved(new Snapshot(reached), List.copyOf(finished.values()));
  }

  private Definition readable(TableName name, @Nullable Visit from) {
    Definition definition = find(name);
    if (definition instanceof Definition.Unreadable unreadable) {
      throw unreadable.failure();
    }
    if (definition != null) {
      return definition;
    }
    throw withPast(
        ErrorCode.UNKNOWN_TABLE.error(
            "There is no table %s%s.",
            name, from == null ? "" : ", which view " + from.view.name() + " reads"),
        catalog.whereItWent(name));
  }

  private List<TableName> readBy(ViewDefinition view) {
    TableName key = view.name().folded();
    try {
      return readByView.computeIfAbsent(
          key,
          unused ->
              TableReferences.in(Parser.parse(view.sql())).stream()
                  .map(name -> TableReferences.qualify(name, view.path()))
                  .toList());
    } catch (RollcallException e) {
      String sentence = "View " + view.name() + " cannot be read: " + e.getMessage();
      loaded.put(key, new Definition.Unreadable(view.name(), e.code(), sentence));
      return List.of();
    }
  }

  private static RollcallException cycle(ViewDefinition view, Deque<Visit> way) {
    String steps =
        way.stream()
            .dropWhile(visit -> !visit.view.equals(view))
            .map(visit -> visit.view.name().toString())
            .collect(joining(" > "));
    return ErrorCode.VIEW_CYCLE.error("View %s reads itself: %.300s > %1$s.", view.name(), steps);
  }
}
