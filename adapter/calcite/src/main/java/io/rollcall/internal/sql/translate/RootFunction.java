package io.rollcall.internal.sql.translate;

import io.rollcall.internal.executor.expression.CallSite;
import io.rollcall.internal.executor.expression.Evaluator;
import io.rollcall.internal.protocol.Cancellation;

/** A function that only the server has. It may be slow, so it is told what would stop it. */
interface RootFunction {
  Evaluator compile(CallSite site, Cancellation cancellation);
}
