package io.rollcall.internal.sql.analyze;

import static org.apache.calcite.sql.type.SqlTypeFamily.CHARACTER;

import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.sql.translate.DeclaredFunctions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlBasicFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlReturnTypeInference;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.jspecify.annotations.Nullable;

/** The functions that statements may call: the declared ones, then those that Calcite types. */
final class Functions implements SqlOperatorTable {
  private static final SqlReturnTypeInference TEXT = ReturnTypes.VARCHAR_NULLABLE;
  private static final List<SqlOperator> OWN =
      List.of(
          SqlBasicFunction.create("VERSION", TEXT, OperandTypes.NILADIC),
          SqlBasicFunction.create("NODE_LABEL", TEXT, OperandTypes.family(CHARACTER, CHARACTER)));

  private static final List<SqlOperator> BORROWED =
      List.of(
          SqlLibraryOperators.CONTAINS_SUBSTR,
          SqlLibraryOperators.FROM_BASE64,
          SqlLibraryOperators.GREATEST_PG,
          SqlLibraryOperators.IF,
          SqlLibraryOperators.IFNULL,
          SqlLibraryOperators.ILIKE,
          SqlLibraryOperators.INSTR,
          SqlLibraryOperators.LEAST_PG,
          SqlLibraryOperators.NOT_ILIKE,
          SqlLibraryOperators.NOT_RLIKE,
          SqlLibraryOperators.NULL_SAFE_EQUAL,
          SqlLibraryOperators.NVL,
          SqlLibraryOperators.RLIKE,
          SqlLibraryOperators.TO_BASE64,
          SqlLibraryOperators.TRY_CAST);

  /** Standard functions that take no parentheses, and so would hide a column of their name. */
  private static final Set<String> HIDDEN =
      Set.of("user", "session_user", "system_user", "current_user", "current_role", "current_path");

  static final Functions INSTANCE = new Functions();

  private final SqlOperatorTable own = tableOf(OWN, ValueOperators.OWN, TimeOperators.ALL);
  private final SqlOperatorTable others =
      SqlOperatorTables.chain(
          SqlStdOperatorTable.instance(), tableOf(BORROWED, ValueOperators.BORROWED));

  private Functions() {}

  @SafeVarargs
  private static SqlOperatorTable tableOf(List<SqlOperator>... lists) {
    List<SqlOperator> all = new ArrayList<>();
    for (List<SqlOperator> list : lists) {
      all.addAll(list);
    }
    return SqlOperatorTables.of(all);
  }

  @Override
  public void lookupOperatorOverloads(
      SqlIdentifier name,
      @Nullable SqlFunctionCategory category,
      SqlSyntax syntax,
      List<SqlOperator> found,
      SqlNameMatcher matcher) {
    if (!name.isSimple() || HIDDEN.contains(Names.fold(name.getSimple()))) {
      return;
    }
    SqlOperator declared = DeclaredFunctions.named(name.getSimple());
    if (declared != null && declared.getSyntax() == syntax.family) {
      found.add(declared);
      return;
    }
    int before = found.size();
    own.lookupOperatorOverloads(name, category, syntax, found, matcher);
    if (found.size() == before) {
      others.lookupOperatorOverloads(name, category, syntax, found, matcher);
    }
  }

  @Override
  public List<SqlOperator> getOperatorList() {
    return Stream.concat(own.getOperatorList().stream(), others.getOperatorList().stream())
        .toList();
  }
}
