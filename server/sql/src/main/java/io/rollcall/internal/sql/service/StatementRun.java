package io.rollcall.internal.sql.service;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.catalog.lookup.CatalogView;
import io.rollcall.internal.catalog.write.Readers;
import io.rollcall.internal.sql.Parameters;
import io.rollcall.internal.sql.Result;
import io.rollcall.internal.sql.Session;
import io.rollcall.internal.sql.parse.TableReferences;
import io.rollcall.internal.sql.plan.Plan;
import io.rollcall.internal.sql.plan.PlanRun;
import io.rollcall.internal.sql.resolve.Resolved;
import io.rollcall.internal.sql.resolve.Resolver;
import org.apache.calcite.sql.SqlNode;

/**
 * What a statement is run with. It closes the pin, or hands it to its result.
 *
 * @param engines the catalog, with information_schema as this session sees it
 */
record StatementRun(
    Catalog catalog,
    Catalog engines,
    CatalogView visible,
    Readers.Pin pin,
    PlanCache plans,
    PlanCache.Key key,
    Parameters parameters,
    Session session,
    Execution execution) {
  Resolved resolve(SqlNode query) {
    Resolved resolved = new Resolver(visible).resolve(TableReferences.in(query), key.path());
    pin.settle();
    return resolved;
  }

  PlanRun runOf(Plan plan) {
    return PlanRun.of(plan, parameters.literals(), engines, execution);
  }

  Result start(Plan plan) {
    pin.settle();
    return new Result(plan.columns(), runOf(plan).start().closing(pin::close));
  }
}
