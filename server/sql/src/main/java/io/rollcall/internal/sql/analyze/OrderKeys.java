package io.rollcall.internal.sql.analyze;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.sql.grammar.RowChoice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/** Reads the keys of an ORDER BY as PostgreSQL does, where Calcite does otherwise. */
final class OrderKeys {
  private final SqlSelect select;
  private final Validator validator;
  private final SelectScope tables;
  private final List<SqlNode> items;

  OrderKeys(SqlSelect select, Validator validator) {
    this.select = select;
    this.validator = validator;
    tables = requireNonNull(validator.getRawSelectScope(select));
    items = requireNonNull(tables.getExpandedSelectList());
  }

  /**
   * Under DISTINCT, Calcite would not recognise a window call as an item, so it is not shown it.
   */
  void validate(Runnable byCalcite) {
    SqlNodeList given = requireNonNull(select.getOrderList());
    RowChoice choice = RowChoice.in(given);
    List<SqlNode> keys =
        Stream.concat(choice.order().stream(), choice.distinctOn().stream())
            .map(key -> inside(key, this::preferColumns))
            .toList();
    List<SqlNode> positions =
        keys.stream()
            .map(key -> select.isDistinct() ? inside(key, this::asPosition) : key)
            .toList();
    IntPredicate unseen = k -> select.isDistinct() && isPosition(positions.get(k));
    select.setOrderBy(
        new SqlNodeList(
            IntStream.range(0, keys.size()).filter(unseen.negate()).mapToObj(keys::get).toList(),
            given.getParserPosition()));
    byCalcite.run();
    List<SqlNode> all = new ArrayList<>(requireNonNull(select.getOrderList()));
    IntStream.range(0, keys.size()).filter(unseen).forEach(k -> all.add(k, positions.get(k)));
    SqlCall limit = choice.limit();
    for (int count = 0; limit != null && count < 2; count++) {
      limit.setOperand(count, validator.validateCount(limit.operand(count), select));
    }
    int ordering = choice.order().size();
    select.setOrderBy(
        new RowChoice(all.subList(0, ordering), all.subList(ordering, all.size()), limit)
            .asOrderBy(given.getParserPosition()));
  }

  /** Changes what a key sorts by, and keeps its direction. */
  static SqlNode inside(SqlNode key, UnaryOperator<SqlNode> change) {
    if (!key.isA(Rewrites.DIRECTIONS)) {
      return change.apply(key);
    }
    SqlCall direction = (SqlCall) key;
    SqlNode changed = inside(direction.operand(0), change);
    return changed.equals(direction.operand(0))
        ? key
        : direction.getOperator().createCall(key.getParserPosition(), changed);
  }

  /** In SELECT sum(x) AS x ... ORDER BY sum(x), the last x is the column. A bare x is the item. */
  private SqlNode preferColumns(SqlNode key) {
    if (key instanceof SqlIdentifier name) {
      List<SqlNode> meant = items.stream().filter(item -> labels(name, item)).toList();
      boolean repeated =
          meant.size() > 1
              && meant.stream()
                  .allMatch(
                      item ->
                          SqlUtil.stripAs(item)
                              .equalsDeep(SqlUtil.stripAs(meant.get(0)), Litmus.IGNORE));
      return repeated
          ? SqlLiteral.createExactNumeric(
              Integer.toString(items.indexOf(meant.get(0)) + 1), key.getParserPosition())
          : orFunctionsPosition(name);
    }
    return requireNonNull(
        key.accept(
            new SqlShuttle() {
              @Override
              public @Nullable SqlNode visit(SqlCall call) {
                return call.isA(SqlKind.QUERY) ? call : super.visit(call);
              }

              @Override
              public SqlNode visit(SqlIdentifier name) {
                boolean both =
                    items.stream().anyMatch(item -> labels(name, item))
                        && tables
                                .findQualifyingTableNames(
                                    name.getSimple(),
                                    name,
                                    validator.getCatalogReader().nameMatcher())
                                .size()
                            == 1;
                return both ? tables.fullyQualify(name).identifier : name;
              }
            }));
  }

  /** PostgreSQL calls the item {@code count(*)} by the name count. */
  private SqlNode orFunctionsPosition(SqlIdentifier name) {

    int[] found =
        IntStream.range(0, items.size())
            .filter(
                i ->
                    validator.labels().functionOf(items.get(i)).equals(Names.fold(name.toString())))
            .toArray();
    return found.length == 1 && items.stream().noneMatch(item -> labels(name, item))
        ? SqlLiteral.createExactNumeric(Integer.toString(found[0] + 1), name.getParserPosition())
        : name;
  }

  /** The position of the one item that a key stands for; else the key. */
  private SqlNode asPosition(SqlNode key) {
    int[] found = IntStream.rangeClosed(1, items.size()).filter(n -> standsFor(key, n)).toArray();
    return found.length == 1
        ? SqlLiteral.createExactNumeric(Integer.toString(found[0]), key.getParserPosition())
        : key;
  }

  private boolean isPosition(SqlNode key) {
    return key.isA(Rewrites.DIRECTIONS)
        ? isPosition(((SqlCall) key).operand(0))
        : key instanceof SqlNumericLiteral
            && IntStream.rangeClosed(1, items.size()).anyMatch(n -> standsFor(key, n));
  }

  private boolean standsFor(SqlNode key, int position) {
    SqlNode item = items.get(position - 1);
    if (key instanceof SqlIdentifier name) {
      return labels(name, item);
    }
    if (key instanceof SqlNumericLiteral number) {
      return Integer.toString(position).equals(number.toValue());
    }
    return key.getKind() == SqlKind.OVER
        && validator.expand(key, tables).equalsDeep(SqlUtil.stripAs(item), Litmus.IGNORE);
  }

  static boolean labels(SqlIdentifier name, SqlNode item) {
    return name.isSimple() && name.getSimple().equalsIgnoreCase(SqlValidatorUtil.alias(item));
  }
}
