package io.rollcall.internal.sql.plan;

import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.sql.ResultColumn;
import java.util.List;

/** A query, ready to run any number of times and on many threads at once. */
public record Plan(PlanNode root, ExpressionCompiler compiler, List<ResultColumn> columns) {}
