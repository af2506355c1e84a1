package io.rollcall.internal.sql.algebra;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Reads some columns of a WITH table that is computed once for all its uses. */
public final class SharedScan extends AbstractRelNode {
  private final Table table;
  private final ImmutableBitSet columns;

  /** What the scans of one table share. */
  public static final class Table {
    private final String name;
    private final RelNode rows;
    private ImmutableBitSet used = ImmutableBitSet.of();

    public Table(String name, RelNode rows) {
      this.name = name;
      this.rows = rows;
    }

    public String name() {
      return name;
    }

    /** The columns that any scan still reads, once all have been trimmed. */
    public ImmutableBitSet used() {
      return used;
    }

    /** The rows, whose first columns are those that are used. */
    public RelNode usedRows() {
      List<RexNode> values = new ArrayList<>();
      used.forEachInt(column -> values.add(RexInputRef.of(column, rows.getRowType())));
      if (values.isEmpty()) {
        values.add(rows.getCluster().getRexBuilder().makeLiteral(true));
      }
      return ColumnTrimmer.trimmed(
          LogicalProject.create(rows, List.of(), values, (List<String>) null, Set.of()));
    }
  }

  public SharedScan(Table table) {
    this(table, ImmutableBitSet.range(table.rows.getRowType().getFieldCount()));
  }

  private SharedScan(Table table, ImmutableBitSet columns) {
    super(table.rows.getCluster(), table.rows.getCluster().traitSetOf(Convention.NONE));
    this.table = table;
    this.columns = columns;
  }

  /** All columns of rows that have been trimmed already. */
  public static SharedScan ofAll(String name, RelNode rows) {
    SharedScan scan = new SharedScan(new Table(name, rows));
    return scan.narrowed(scan.columns);
  }

  public Table table() {
    return table;
  }

  public ImmutableBitSet columns() {
    return columns;
  }

  SharedScan narrowed(ImmutableBitSet positions) {
    ImmutableBitSet kept =
        ImmutableBitSet.of(positions.asList().stream().map(columns::nth).toList());
    table.used = table.used.union(kept);
    return new SharedScan(table, kept);
  }

  @Override
  protected RelDataType deriveRowType() {
    List<RelDataTypeField> all = table.rows.getRowType().getFieldList();
    return getCluster()
        .getTypeFactory()
        .builder()
        .addAll(columns.asList().stream().map(all::get).toList())
        .build();
  }

  @Override
  public RelWriter explainTerms(RelWriter terms) {
    return terms.item("table", table).item("columns", columns);
  }
}
