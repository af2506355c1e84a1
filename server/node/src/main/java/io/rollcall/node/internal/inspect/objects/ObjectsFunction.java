package io.rollcall.node.internal.inspect.objects;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.TableParameter;
import io.rollcall.internal.protocol.TableSpec;
import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.inspect.values.Packages;
import io.rollcall.node.internal.inspect.values.Renderer;
import io.rollcall.node.internal.reach.Reach;
import io.rollcall.node.internal.table.Field;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.ObjectTable;
import io.rollcall.node.internal.table.ScanContext;
import io.rollcall.node.internal.table.TableFunction;
import io.rollcall.node.internal.table.TableScan;
import java.util.ArrayList;
import java.util.List;

/** {@code jvm.objects(path)}. */
public final class ObjectsFunction {
  public static final TableSpec SPEC =
      new TableSpec(
          "jvm",
          "objects",
          "The elements of one of the application's collections, with a column for each field",
          List.of(),
          List.of(TableParameter.text("com.acme.Store.sessions")));

  private final Host host;
  private final Packages packages;

  private ObjectsFunction(Host host) {
    this.host = host;
    packages = new Packages(host.inspect());
  }

  public static NodeTable create(Host host) {
    ObjectsFunction function = new ObjectsFunction(host);
    return new TableFunction(
        SPEC,
        (arguments, wanted) -> function.new Call(arguments.get(0), wanted),
        (arguments, context) -> function.describe(arguments.get(0), context));
  }

  private List<Column> describe(String path, ScanContext context) {
    Reach reach = requireNonNull(Reach.into(host));
    List<ObjectPath.End> ends = new ObjectPath(path, reach, packages).follow(context);
    return new ObjectColumns(reach, packages)
        .describe(ends, new ObjectRows(ends, reach, packages, context));
  }

  private final class Call implements NodeTable {
    private final String path;
    private final TableSpec spec;

    Call(String path, List<Column> wanted) {
      this.path = path;
      spec = new TableSpec(SPEC.schema(), SPEC.name(), "", wanted);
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
    public TableScan scan(int[] columns, ScanContext context) {
      Reach reach = requireNonNull(Reach.into(host));
      Renderer renderer = new Renderer(reach, packages);
      List<Field> fields = new ArrayList<>();
      for (Column column : spec.columns()) {
        fields.add(
            new Field(column, new Cell(column, reach.fields(), packages, renderer, context)));
      }
      List<ObjectPath.End> ends = new ObjectPath(path, reach, packages).follow(context);
      Iterable<ObjectRows> rows = () -> new ObjectRows(ends, reach, packages, context);
      return ObjectTable.scanOnce(fields, rows, columns, context);
    }
  }
}
