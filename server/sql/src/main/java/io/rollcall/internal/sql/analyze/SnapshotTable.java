package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.sql.translate.Types;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.impl.AbstractTable;

/** A table of a statement's snapshot, as Calcite sees it. */
public final class SnapshotTable extends AbstractTable {
  private final TableDescriptor descriptor;

  SnapshotTable(TableDescriptor descriptor) {
    this.descriptor = descriptor;
  }

  public TableDescriptor descriptor() {
    return descriptor;
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory types) {
    RelDataTypeFactory.Builder row = types.builder();
    for (Column column : descriptor.columns()) {
      row.add(column.name(), Types.toCalcite(column.type(), types))
          .nullable(row.getFieldCount() > descriptor.placementColumns());
    }
    return row.build();
  }
}
