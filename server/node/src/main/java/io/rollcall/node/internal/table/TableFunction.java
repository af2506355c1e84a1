package io.rollcall.node.internal.table;

import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.TableParameter;
import io.rollcall.internal.protocol.TableSpec;
import io.rollcall.internal.protocol.wire.Scan;
import java.util.List;

/** A table that takes constant arguments. Each call is a table of its own. */
public final class TableFunction implements NodeTable {
  private final TableSpec spec;
  private final Call call;
  private final Describer describer;

  /** Runs on the socket thread, so it leaves all work to the table's scan. */
  public interface Call {
    /**
     * The table for these arguments. Its scan may decline with {@code WRONG_STATE} or {@code
     * UNKNOWN_NAME}, which is a warning unless all chosen nodes do so.
     *
     * @param wanted the columns that will be read. Where columns depend on the arguments, they are
     *     the fleet's: NULL where this node lacks one, and perhaps of a wider numeric type.
     */
    NodeTable table(List<String> arguments, List<Column> wanted);
  }

  /** Runs on a worker, and may decline as a call does. */
  public interface Describer {
    List<Column> columns(List<String> arguments, ScanContext context);
  }

  /** A function that always gives the columns of the layout. */
  public TableFunction(TableLayout layout, List<TableParameter> parameters, Call call) {
    this(
        new TableSpec(
            layout.schema(), layout.name(), layout.remark(), layout.spec().columns(), parameters),
        call,
        (arguments, context) -> layout.spec().columns());
  }

  /** A function whose columns depend on its arguments, so that its spec has none. */
  public TableFunction(TableSpec spec, Call call, Describer describer) {
    this.spec = spec;
    this.call = call;
    this.describer = describer;
  }

  @Override
  public TableSpec spec() {
    return spec;
  }

  @Override
  public long estimatedRows() {
    return -1;
  }

  @Override
  public NodeTable forScan(Scan scan) {
    List<String> arguments = scan.getArgumentsList();
    spec.checkArguments(arguments);
    if (!scan.getDescribe()) {
      return call.table(arguments, scan.getColumnsList().stream().map(Column::fromWire).toList());
    }
    TableLayout description =
        new BuiltIn<>(TableSpec.class)
            .column(
                scan.getColumns(0).getName(), byte[].class, each -> each.toWire().toByteArray(), "")
            .layout(spec.schema(), spec.name(), "");
    return ObjectTable.reading(
        description,
        (columns, context) ->
            List.of(
                new TableSpec(
                    spec.schema(),
                    spec.name(),
                    spec.remark(),
                    describer.columns(arguments, context))));
  }

  @Override
  public TableScan scan(int[] columns, ScanContext context) {
    throw new IllegalStateException("A function is read through forScan.");
  }
}
