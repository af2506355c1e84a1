package io.rollcall.internal.sql.analyze;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.text.Positions;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/**
 * Spells out USING and NATURAL joins, with the names and stars that refer to their columns. Calcite
 * finds those ambiguous in most clauses, and in a chain of outer joins compares the wrong ones.
 */
final class CommonColumns extends SqlShuttle {
  private final Validator validator;
  private final SqlSelect select;
  private final List<Visible> columns;

  private record Visible(String name, Supplier<SqlNode> value) {}

  private CommonColumns(Validator validator, SqlSelect select, SqlNode from) {
    this.validator = validator;
    this.select = select;
    columns = spellOutJoins(from);
  }

  /** The FROM clause must be valid. */
  static void spellOut(SqlSelect select, Validator validator) {
    if (select.getFrom() instanceof SqlJoin from && hasAny(from)) {
      new CommonColumns(validator, select, from).spellOutClauses();
    }
  }

  private static boolean hasAny(SqlNode from) {
    return from instanceof SqlJoin join
        && (join.isNatural()
            || join.getConditionType() == JoinConditionType.USING
            || hasAny(join.getLeft())
            || hasAny(join.getRight()));
  }

  /** Gives the columns in the order of a star: the common ones, once, and then the others. */
  private List<Visible> spellOutJoins(SqlNode part) {
    if (!(part instanceof SqlJoin join)) {
      return columnsOf(part);
    }
    List<Visible> left = new ArrayList<>(spellOutJoins(join.getLeft()));
    List<Visible> right = new ArrayList<>(spellOutJoins(join.getRight()));
    List<Visible> all = new ArrayList<>();
    List<SqlNode> equalities = new ArrayList<>();
    SqlParserPos position = join.getParserPosition();
    for (String name : commonNames(join, left, right)) {
      Visible one = take(name, left, position);
      Visible other = take(name, right, position);
      equalities.add(
          SqlStdOperatorTable.EQUALS.createCall(position, one.value.get(), other.value.get()));
      all.add(
          switch (join.getJoinType()) {
            case RIGHT -> other;
            case FULL ->
                new Visible(
                    one.name,
                    () ->
                        SqlStdOperatorTable.COALESCE.createCall(
                            position, one.value.get(), other.value.get()));
            default -> one;
          });
    }
    if (join.isNatural() || !equalities.isEmpty()) {
      validator.joinOn(
          join,
          equalities.stream()
              .reduce((a, b) -> SqlStdOperatorTable.AND.createCall(position, a, b))
              .orElse(SqlLiteral.createBoolean(true, position)));
    }
    all.addAll(left);
    all.addAll(right);
    return all;
  }

  private List<Visible> columnsOf(SqlNode table) {
    String alias = Stars.aliasOf(table);
    SqlParserPos position = table.getParserPosition();
    return Stars.columnsOf(table, validator).stream()
        .map(name -> new Visible(name, () -> new SqlIdentifier(List.of(alias, name), position)))
        .toList();
  }

  private static List<String> commonNames(SqlJoin join, List<Visible> left, List<Visible> right) {
    if (join.isNatural()) {
      return left.stream()
          .map(Visible::name)
          .filter(name -> !named(name, right).isEmpty())
          .toList();
    }
    return join.getCondition() instanceof SqlNodeList using
        ? SqlIdentifier.simpleNames(using)
        : List.of();
  }

  private static Visible take(String name, List<Visible> side, SqlParserPos position) {
    List<Visible> found = named(name, side);
    if (found.size() != 1) {
      throw Positions.error(
          ErrorCode.INVALID_STATEMENT, "The common column '" + name + "' is ambiguous", position);
    }
    side.removeAll(found);
    return found.get(0);
  }

  private static List<Visible> named(String name, List<Visible> columns) {
    return columns.stream().filter(column -> column.name.equalsIgnoreCase(name)).toList();
  }

  private void spellOutClauses() {
    SqlNodeList order = select.getOrderList();
    if (order != null) {
      order.replaceAll(key -> OrderKeys.inside(key, this::unlessLabel));
    }
    Stars.replaceItems(select, this::items);
    select.setWhere(within(select.getWhere()));
    select.setGroupBy((SqlNodeList) within(select.getGroup()));
    select.setHaving(within(select.getHaving()));
    select.setQualify(within(select.getQualify()));
  }

  private @Nullable SqlNode within(@Nullable SqlNode clause) {
    return clause == null ? null : clause.accept(this);
  }

  private SqlNode unlessLabel(SqlNode key) {
    boolean label =
        key instanceof SqlIdentifier name
            && select.getSelectList().stream().anyMatch(item -> OrderKeys.labels(name, item));
    return label ? key : requireNonNull(within(key));
  }

  private Stream<SqlNode> items(SqlNode item) {
    if (item instanceof SqlIdentifier name && name.names.size() == 1) {
      if (!name.isStar()) {
        return Stream.of(labelled(visit(name), name.getSimple()));
      }
      List<String> labels =
          SqlValidatorUtil.uniquify(columns.stream().map(Visible::name).toList(), false);
      return IntStream.range(0, columns.size())
          .mapToObj(c -> labelled(columns.get(c).value.get(), labels.get(c)));
    }
    if (item instanceof SqlCall labelled && item.getKind() == SqlKind.AS) {
      labelled.setOperand(0, within(labelled.operand(0)));
      return Stream.of(item);
    }
    return Stream.of(requireNonNull(within(item)));
  }

  private static SqlNode labelled(SqlNode value, String label) {
    return label.equalsIgnoreCase(SqlValidatorUtil.alias(value))
        ? value
        : SqlValidatorUtil.addAlias(value, label);
  }

  @Override
  public @Nullable SqlNode visit(SqlCall call) {
    return call.isA(SqlKind.QUERY) ? call : super.visit(call);
  }

  @Override
  public SqlNode visit(SqlIdentifier name) {
    List<Visible> found = name.isSimple() ? named(name.getSimple(), columns) : List.of();
    return found.size() == 1 ? found.get(0).value.get().clone(name.getParserPosition()) : name;
  }
}
