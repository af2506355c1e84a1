package io.rollcall.internal.engines;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.catalog.Cluster;
import io.rollcall.internal.catalog.Member;
import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.catalog.ScanRequest;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.executor.Capabilities;
import io.rollcall.internal.executor.Operators;
import io.rollcall.internal.executor.Pipeline;
import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.TableSpec;
import io.rollcall.internal.protocol.wire.Capability;
import io.rollcall.internal.protocol.wire.ColumnSpec;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Fragment;
import io.rollcall.internal.protocol.wire.Operator;
import io.rollcall.internal.protocol.wire.Scan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A fragment as one node can run it, and the rest, which the server runs on what that node sends.
 * The node scans its own columns under its own types; a projection then supplies its id and
 * service, NULL for the columns that it lacks, and the wider types of the cluster's table.
 *
 * @param added how many operators stand before those that were planned
 */
public record NodeFragment(Cluster.Assignment assignment, @Nullable Pipeline remainder, int added) {
  /** Nodes of one version declare equal lists, and a cluster runs few versions. */
  private static final Map<List<Capability>, Capabilities> CAPABILITIES =
      Collections.synchronizedMap(new WeakHashMap<>());

  static NodeFragment tailor(ScanRequest request, NodeChoice.Choice choice, Rights rights) {
    Member node = choice.asked();
    TableDescriptor table = request.table();
    Scan.Builder scan =
        Scan.newBuilder().setTableId(table.id()).addAllArguments(table.name().arguments());
    List<Expression> adaptation = new ArrayList<>();
    for (ColumnSpec wanted : request.fragment().getScan().getColumnsList()) {
      adaptation.add(supply(table, Column.fromWire(wanted), choice, scan));
    }
    Fragment.Builder whole = Fragment.newBuilder();
    VisibleRows visible = VisibleRows.of(table, node, rights);
    if (visible != null) {
      Column deciding = new Column(visible.column(), DataType.VARCHAR);
      whole.addOperators(Operators.filter(visible.over(supply(table, deciding, choice, scan))));
    }
    if (visible != null || !adaptation.stream().allMatch(Expression::hasColumn)) {
      whole.addOperators(Operators.project(adaptation));
    }
    int added = whole.getOperatorsCount();
    whole.setScan(scan).addAllOperators(request.fragment().getOperatorsList());
    return of(whole.build(), node, added);
  }

  /** Divides a fragment whose scan the node can run as it stands. */
  public static NodeFragment of(Fragment fragment, Member node, int added) {
    List<Operator> operators = fragment.getOperatorsList();
    int known =
        CAPABILITIES
            .computeIfAbsent(node.capabilities(), Capabilities::new)
            .knownOperators(fragment);
    List<DataType> types = Pipeline.scanTypes(fragment);
    for (Operator operator : operators.subList(0, known)) {
      types = Operators.outputTypes(operator, types);
    }
    Fragment sent =
        fragment.toBuilder().clearOperators().addAllOperators(operators.subList(0, known)).build();
    Pipeline remainder =
        known == operators.size()
            ? null
            : Pipeline.check(
                types, operators.subList(known, operators.size()), ExpressionCompiler.STANDARD);
    return new NodeFragment(new Cluster.Assignment(node, sent, types), remainder, added);
  }

  private static Expression supply(
      TableDescriptor table, Column wanted, NodeChoice.Choice choice, Scan.Builder scan) {
    Member node = choice.asked();
    if (wanted.name().equals(TableUnion.NODE_COLUMNS.get(0).name())) {
      return Expressions.text(choice.shown().id());
    }
    if (wanted.name().equals(TableUnion.NODE_COLUMNS.get(1).name())) {
      return Expressions.text(choice.shown().service());
    }
    String key = Names.fold(wanted.name());
    TableSpec offered = requireNonNull(node.tables().get(table.id()));
    for (Column own : CallColumns.areLearned(offered) ? List.of(wanted) : offered.columns()) {
      if (Names.fold(own.name()).equals(key)) {
        checkWidens(table, own, wanted.type(), node);
        ColumnSpec read = new Column(own.name(), own.type()).toWire();
        int position = scan.getColumnsList().indexOf(read);
        if (position < 0) {
          position = scan.getColumnsCount();
          scan.addColumns(read);
        }
        return Expressions.cast(Expressions.column(position, own.type()), wanted.type());
      }
    }
    return Expressions.literal(null, wanted.type());
  }

  /** A node that joined after the statement was planned may hold 1.5 where the plan has INTEGER. */
  private static void checkWidens(
      TableDescriptor table, Column own, DataType planned, Member node) {
    if (!TableUnion.wider(own.type(), planned).equals(Optional.of(planned))) {
      throw ErrorCode.TYPE_MISMATCH.error(
          "Column '%s' of %s became %s on node '%s' while the statement began; run it again.",
          own.name(), table.name(), own.type(), node.id());
    }
  }
}
