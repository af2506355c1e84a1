package io.rollcall.internal.sql.command;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.catalog.lookup.CatalogView;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.sql.Result;
import io.rollcall.internal.sql.ResultColumn;
import io.rollcall.internal.sql.Session;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** A statement that has been parsed, and runs without a plan. */
@FunctionalInterface
public interface Command {
  /** The engines include information_schema's; what the session's rules exclude is not visible. */
  record Context(Catalog catalog, CatalogView visible, Session session, Execution execution) {}

  /** The columns that it gives, if any. */
  default List<ResultColumn> columns() {
    return List.of();
  }

  Result run(Context context);

  /** One that gives no rows. */
  static Command doing(Consumer<Context> work) {
    return context -> {
      work.accept(context);
      return Result.ofWrite(0);
    };
  }

  /** One that gives rows of text. */
  static Command listing(List<String> labels, Function<Context, List<List<String>>> rows) {
    return new Command() {
      @Override
      public List<ResultColumn> columns() {
        return labels.stream()
            .map(label -> ResultColumn.computed(label, DataType.VARCHAR))
            .toList();
      }

      @Override
      public Result run(Context context) {
        return Result.ofRows(columns(), rows.apply(context));
      }
    };
  }
}
