package io.rollcall.internal.sql.translate;

import io.rollcall.internal.executor.expression.Declaration;
import java.util.List;

/** Further functions that run on the server alone, which another module offers as a service. */
public interface FunctionLibrary {
  List<Declaration> declarations();
}
