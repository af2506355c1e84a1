package io.rollcall.internal.catalog;

import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Fragment;
import java.util.List;

/**
 * One read of a table, with all parameters bound.
 *
 * @param placement conditions over the table's placement columns; only parts that meet all are read
 * @param aggregated whether the rows feed an aggregate, which must see all of a node's or none
 */
public record ScanRequest(
    TableDescriptor table, Fragment fragment, List<Expression> placement, boolean aggregated) {
  public ScanRequest {
    placement = List.copyOf(placement);
  }
}
