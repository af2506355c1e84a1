package io.rollcall.tck.catalog;

import io.rollcall.internal.catalog.Definition;
import io.rollcall.internal.catalog.NameScope;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableEntry;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.TableProvider;
import io.rollcall.internal.protocol.ErrorCode;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** A further catalog whose answers a test can hold back or fail. */
final class ScriptedSource implements TableProvider {
  final List<TableDescriptor> tables = new CopyOnWriteArrayList<>();
  final AtomicInteger calls = new AtomicInteger();
  final AtomicInteger refreshes = new AtomicInteger();
  volatile CompletableFuture<Boolean> gate = CompletableFuture.completedFuture(true);
  private final String catalog;

  ScriptedSource(String catalog) {
    this.catalog = catalog;
  }

  void goDown() {
    gate =
        CompletableFuture.failedFuture(
            ErrorCode.NODE_FAILURE.error("Catalog %s cannot be reached.", catalog));
  }

  @Override
  public String catalog() {
    return catalog;
  }

  @Override
  public CompletableFuture<List<String>> schemas() {
    return answer(tables.stream().map(table -> table.name().schema()).distinct().toList());
  }

  @Override
  public CompletableFuture<List<TableEntry>> names(NameScope scope) {
    return answer(tables.stream().map(table -> TableEntry.table(table.name())).toList());
  }

  @Override
  public CompletableFuture<List<Definition>> describe(Set<TableName> names) {
    return answer(
        List.copyOf(
            tables.stream().filter(table -> names.contains(table.name().folded())).toList()));
  }

  @Override
  public void refresh() {
    refreshes.incrementAndGet();
  }

  private <T> CompletableFuture<T> answer(T value) {
    calls.incrementAndGet();
    return gate.thenApply(open -> value);
  }
}
