package io.rollcall.node.internal.link;

import static java.util.Objects.requireNonNull;

import io.grpc.ClientCall;
import io.grpc.Metadata;
import io.grpc.Status;
import io.rollcall.internal.executor.Fragments;
import io.rollcall.internal.executor.Pipeline;
import io.rollcall.internal.executor.memory.Footprint;
import io.rollcall.internal.executor.operator.Coalescing;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchCodec;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.wire.ColumnSpec;
import io.rollcall.internal.protocol.wire.EncodedBatch;
import io.rollcall.internal.protocol.wire.Fragment;
import io.rollcall.internal.protocol.wire.Operator;
import io.rollcall.internal.protocol.wire.TaskDone;
import io.rollcall.internal.protocol.wire.TaskReceipt;
import io.rollcall.internal.protocol.wire.TaskResult;
import io.rollcall.internal.protocol.wire.TaskStart;
import io.rollcall.node.internal.table.Demand;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.ScanContext;
import io.rollcall.node.internal.table.TableScan;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One fragment, from its arrival to the end of its result. One worker at a time pumps it. */
final class FragmentTask extends ClientCall.Listener<TaskReceipt> {
  private static final long TARGET_MESSAGE_BYTES = 512 << 10;

  /** A first batch of up to this size waits to see whether it can carry the end as well. */
  private static final int SMALL_RESULT_BYTES = 32 << 10;

  private final long id;
  private final long progressIntervalNanos;
  private final JoinCall link;
  private final Workers workers;
  private final MemoryBudget.Reservation decoded;
  private final MemoryBudget.Reservation encoding;
  private final NodeTable table;
  private final ScanContext context;
  private Fragment fragment;
  private volatile @Nullable TableScan scan;
  private volatile boolean awaitsTable;
  private Pipeline.@Nullable Run run;
  private @Nullable BatchSource results;
  private @Nullable Batch unsent;
  private @Nullable ClientCall<TaskResult, TaskReceipt> delivery;
  private long rows;
  private long reportedAt = System.nanoTime();
  private boolean unreportedProgress;

  FragmentTask(TaskStart start, JoinCall link, Links.Shared node) {
    this.link = link;
    id = start.getTask();
    progressIntervalNanos = TimeUnit.MILLISECONDS.toNanos(start.getProgressIntervalMs());
    workers = node.workers();
    context = new ScanContext(node.budget(), link.fingerprintKey());
    encoding = node.budget().reserve("Sending a large row");
    decoded = node.budget().reserve("The statement");
    try {
      fragment = Fragments.decode(start.getFragment(), decoded);
      table = node.tables().get(fragment.getScan().getTableId()).forScan(fragment.getScan());
    } catch (RuntimeException | Error e) {
      decoded.close();
      throw e;
    }
  }

  NodeTable table() {
    return table;
  }

  long steps() {
    return context.steps();
  }

  /** Works while the server takes rows and the turn lasts. Returns whether the task is over. */
  boolean pump(BooleanSupplier turnIsOver) {
    try {
      if (run == null) {
        run = open();
        await(requireNonNull(scan).readable());
      }
      if (awaitsTable) {
        return false;
      }
      while (delivery == null || (delivery.isReady() && !turnIsOver.getAsBoolean())) {
        if (sendNext(run)) {
          return true;
        }
      }
      return false;
    } catch (Throwable thrown) {
      // Errors too: whatever a statement causes must end here, and not in the host.
      fail(RollcallException.of(thrown));
      return true;
    }
  }

  /** Whether it is parked for its table, such as a watch, rather than for its reader. */
  boolean awaitsTable() {
    return awaitsTable;
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private void await(CompletableFuture<?> readable) {
    if (!readable.isDone()) {
      awaitsTable = true;
      readable.whenComplete(
          (unused, failure) -> {
            workers.readerIsAlive(this);
            awaitsTable = false;
            workers.resume(this);
          });
    }
  }

  /** Frees the task's memory. Called when no worker has it. */
  void release() {
    link.forget(id);
    TableScan opened = scan;
    if (run != null) {
      run.close();
    } else if (opened != null) {
      opened.close();
    }
    decoded.close();
    encoding.close();
    // The delivery keeps this object alive until the server has read it.
    fragment = Fragment.getDefaultInstance();
    run = null;
    results = null;
    scan = null;
    unsent = null;
  }

  /** Stops a task that nobody waits for. */
  void abandon() {
    context.cancellation().cancel(ErrorCode.CANCELLED.error("The task was cancelled."));
    workers.withdraw(this);
  }

  void fail(RollcallException why) {
    if (!isStopped()) {
      link.reportFailure(id, why);
    }
    abandon();
  }

  boolean isStopped() {
    return context.cancellation().isCancelled();
  }

  /**
   * Called regularly on the socket thread, with whether the task got further since the last call.
   */
  void tick(long now, boolean advanced) {
    unreportedProgress |= advanced;
    if (unreportedProgress && now - reportedAt >= progressIntervalNanos) {
      unreportedProgress = false;
      reportedAt = now;
      link.reportProgress(id);
    }
    TableScan opened = scan;
    try {
      if (opened != null) {
        opened.audit();
      }
    } catch (RollcallException overBudget) {
      fail(overBudget);
    }
  }

  @Override
  public void onReady() {
    workers.resume(this);
  }

  @Override
  public void onClose(Status status, Metadata trailers) {
    if (!status.isOk()) {
      fail(
          ErrorCode.NODE_FAILURE.error(
              "Its result could not be delivered (%s).", status.getCode()));
    }
  }

  private Pipeline.Run open() {
    Metaspace.checkRoomToAnswer();
    Pipeline pipeline = Pipeline.check(fragment);
    List<ColumnSpec> wanted = fragment.getScan().getColumnsList();
    int[] positions = new int[wanted.size()];
    for (int i = 0; i < positions.length; i++) {
      positions[i] = positionOf(Column.fromWire(wanted.get(i)));
    }
    context.narrowTo(Demand.of(fragment, positions));
    TableScan opened = table.scan(positions, context);
    scan = opened;
    Pipeline.Run started = pipeline.open(opened, context.budget(), context.cancellation());
    boolean filters = fragment.getOperatorsList().stream().anyMatch(Operator::hasFilter);
    results = filters ? new Coalescing(started, pipeline.outputTypes()) : started;
    return started;
  }

  private int positionOf(Column wanted) {
    List<Column> columns = table.spec().columns();
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).name().equals(wanted.name())
          && columns.get(i).type().equals(wanted.type())) {
        return i;
      }
    }
    throw ErrorCode.NODE_FAILURE.error(
        "The table no longer has the column %s of type %s.", wanted.name(), wanted.type());
  }

  /** Sends a batch or the end, and returns whether it was the end. */
  private boolean sendNext(Pipeline.Run from) {
    EncodedBatch batch = nextBatch();
    EncodedBatch second = null;
    boolean last = batch == null;
    if (batch != null && delivery == null && batch.getSerializedSize() <= SMALL_RESULT_BYTES) {
      second = nextBatch();
      last = second == null;
    }
    send(batch, last ? from.operatorRows() : null);
    if (second != null) {
      send(second, null);
    }
    return last;
  }

  private @Nullable EncodedBatch nextBatch() {
    context.cancellation().check();
    Batch batch = unsent == null ? requireNonNull(results).next() : unsent;
    if (batch == null) {
      return null;
    }
    int count = BatchCodec.rowsWithin(batch, TARGET_MESSAGE_BYTES);
    unsent = count < batch.count() ? batch.slice(count, batch.count()) : null;
    Batch part = batch.slice(0, count);
    // Only a single row can be beyond the target, but by any amount.
    encoding.resize(count == 1 ? Math.max(0, Footprint.toEncode(part) - TARGET_MESSAGE_BYTES) : 0);
    EncodedBatch encoded = BatchCodec.encode(part);
    if (encoded.getSerializedSize() > NodeRpc.MAX_MESSAGE_BYTES - TARGET_MESSAGE_BYTES) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "A row of %,d bytes is too large to send; the limit is 15 MB.",
          encoded.getSerializedSize());
    }
    context.advance();
    return encoded;
  }

  /** With the operators' rows, this is the last message. */
  private void send(@Nullable EncodedBatch batch, @Nullable List<Long> operatorRows) {
    TaskResult.Builder result =
        TaskResult.newBuilder().setTask(id).addAllWarnings(context.takeWarnings());
    if (batch != null) {
      result.setBatch(batch);
      rows += batch.getRows();
    }
    if (operatorRows != null) {
      result.setDone(TaskDone.newBuilder().setRows(rows).addAllOperatorRows(operatorRows));
    }
    TaskResult message = result.build();
    if (delivery == null) {
      if (message.hasDone() && message.getSerializedSize() <= NodeRpc.MAX_SHORT_RESULT_BYTES) {
        link.reportResult(message);
        return;
      }
      delivery = link.newDelivery();
      delivery.start(this, link.headers());
    }
    delivery.sendMessage(message);
    if (operatorRows != null) {
      delivery.halfClose();
    }
  }
}
