package io.rollcall.internal.engines;

import com.google.protobuf.InvalidProtocolBufferException;
import io.rollcall.internal.catalog.Cluster;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Member;
import io.rollcall.internal.catalog.Settings;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.Setting;
import io.rollcall.internal.protocol.TableSpec;
import io.rollcall.internal.protocol.wire.Fragment;
import io.rollcall.internal.protocol.wire.OfferedTable;
import io.rollcall.internal.protocol.wire.Scan;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Asks the nodes for the columns of a function that has others for each argument. */
final class CallColumns {
  private static final Column ANSWER = new Column("description", DataType.VARBINARY);
  private static final long MEMORY_BYTES = 16 << 20;

  private CallColumns() {}

  static boolean areLearned(TableSpec offered) {
    return offered.isFunction() && offered.columns().isEmpty();
  }

  /** Waits for the nodes. One that is missing is left for the statement's own scan to name. */
  static TableUnion ask(Cluster cluster, TableName call, String id, List<Member> nodes) {
    Scan.Builder scan =
        Scan.newBuilder()
            .setTableId(id)
            .addAllArguments(call.arguments())
            .setDescribe(true)
            .addColumns(ANSWER.toWire());
    Fragment fragment = Fragment.newBuilder().setScan(scan).build();
    List<Cluster.Assignment> questions =
        nodes.stream()
            .map(node -> new Cluster.Assignment(node, fragment, List.of(ANSWER.type())))
            .toList();
    Execution asking =
        new Execution(
            "describe",
            Settings.DEFAULTS.with(Setting.PARTIAL_RESULTS.key(), "true"),
            new MemoryBudget(MEMORY_BYTES, "name an object with fewer fields"));
    // By node, so that the columns' order does not depend on who answers first.
    Map<Integer, byte[]> answers = new TreeMap<>();
    try (Cluster.Deliveries deliveries = cluster.scatter(call, questions, false, asking)) {
      for (Cluster.Delivery each = deliveries.next(); each != null; each = deliveries.next()) {
        answers.put(each.assignment(), (byte[]) each.batch().column(0).get(0));
      }
    }
    TableUnion union = new TableUnion();
    answers.forEach(
        (node, answer) -> union.add("node '" + nodes.get(node).id() + "'", parse(answer)));
    return union;
  }

  private static TableSpec parse(byte[] answer) {
    try {
      OfferedTable table = OfferedTable.parseFrom(answer);
      List<Column> columns = table.getColumnsList().stream().map(Column::fromWire).toList();
      return new TableSpec(table.getSchema(), table.getName(), table.getRemark(), columns);
    } catch (InvalidProtocolBufferException e) {
      throw ErrorCode.MALFORMED_MESSAGE.error("A node's columns cannot be read.").causedBy(e);
    }
  }
}
