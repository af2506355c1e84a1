package io.rollcall.jdbc.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchCodec;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.wire.EncodedBatch;
import io.rollcall.internal.protocol.wire.client.ClientReply;
import io.rollcall.internal.protocol.wire.client.ClientRequest;
import io.rollcall.internal.protocol.wire.client.Execute;
import io.rollcall.internal.protocol.wire.client.Fetch;
import io.rollcall.internal.protocol.wire.client.Release;
import io.rollcall.internal.protocol.wire.client.ResultFrame;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * One execution on the server, and its batches. The next frame is asked for as soon as one arrives,
 * so the server works while the program reads. One thread reads; any may cancel or close.
 */
final class RemoteResult {
  /** The server enforces a query timeout. This much later the driver stops waiting for its word. */
  private static final long TIMEOUT_GRACE_MILLIS = 1_000;

  private static final long VERDICT_MILLIS = 5_000;
  private static final String IN_DOUBT = " The write may have been applied.";

  private final Link link;
  private final long id;
  private final Warnings statementWarnings;
  private final Warnings warnings = new Warnings();
  private final Queue<EncodedBatch> batches = new ArrayDeque<>();
  private final AtomicBoolean endedOnServer = new AtomicBoolean();
  private volatile Link.@Nullable Call pending;
  private volatile @Nullable SQLException failure;
  private volatile boolean writes;
  private Columns columns = Columns.NONE;
  private List<Long> updateCounts = List.of();
  private boolean returnsRows;
  private boolean complete;
  private long timeoutMillis;
  private int frameRows;
  private long rowsReceived;

  RemoteResult(Link link, Warnings statementWarnings) {
    this.link = link;
    this.statementWarnings = statementWarnings;
    id = link.beginResult();
  }

  /** Waits for the first frame. The request is sent once, whatever happens. */
  void start(Execute.Builder execute) throws SQLException {
    timeoutMillis = execute.getTimeoutMs();
    frameRows = execute.getFrameRows();
    try {
      ClientRequest.Builder request =
          Link.checkSize(ClientRequest.newBuilder().setExecute(execute.setResultId(id)));
      writes = SqlSpelling.writes(execute.getSql());
      send(request);
      ClientReply reply = receive();
      link.noteSchema(reply);
      returnsRows = reply.getShape().getReturnsRows();
      columns = Columns.of(reply.getShape());
      updateCounts = reply.getUpdateCountsList();
      take(reply.getFrame());
    } catch (IOException e) {
      throw fail(explain(e));
    } catch (SQLException e) {
      throw fail(e);
    }
  }

  boolean returnsRows() {
    return returnsRows;
  }

  boolean writes() {
    return writes;
  }

  List<Long> updateCounts() {
    return updateCounts;
  }

  Columns columns() {
    return columns;
  }

  Warnings warnings() {
    return warnings;
  }

  void setFrameRows(int rows) {
    frameRows = rows;
  }

  /** A result that has failed keeps failing, so that it never seems to have ended. */
  void checkHealthy() throws SQLException {
    SQLException known = failure;
    if (known != null) {
      throw known;
    }
  }

  boolean hasNext() throws SQLException {
    checkHealthy();
    while (batches.isEmpty() && !complete) {
      try {
        take(receiveFetched().getFrame());
      } catch (IOException e) {
        throw fail(explain(e));
      } catch (SQLException e) {
        throw fail(e);
      }
    }
    return !batches.isEmpty();
  }

  @Nullable Batch next() throws SQLException {
    try {
      return hasNext() ? BatchCodec.decode(batches.remove(), columns.types()) : null;
    } catch (RollcallException e) {
      throw fail(Errors.of(e));
    }
  }

  /** Returns at once. Does nothing if the last frame has arrived. */
  void cancel() {
    if (endedOnServer.get()) {
      return;
    }
    if (writes) {
      // Only the server knows whether the write had committed, so its reply is worth a wait.
      Background.run(() -> release(true));
      Background.after(VERDICT_MILLIS, this::giveUp);
    } else {
      giveUp();
    }
  }

  private void giveUp() {
    if (!endedOnServer.get()) {
      fail(cancelled());
    }
  }

  void close() {
    if (end()) {
      setFailure(cancelled());
      release(false);
      abortPending();
    }
  }

  private void send(ClientRequest.Builder request) throws IOException, SQLException {
    Link.Call call = link.newCall();
    pending = call;
    // A cancel or close that came before the line above had no call to abort.
    if (failure != null || link.isClosed()) {
      call.abort();
      checkHealthy();
      link.checkOpen();
    }
    call.send(request, link.networkTimeoutMillis());
  }

  private ClientReply receive() throws IOException, SQLException {
    int millis =
        queryTimeoutComesFirst()
            ? Link.clamp(timeoutMillis + TIMEOUT_GRACE_MILLIS)
            : link.networkTimeoutMillis();
    ClientReply reply = requireNonNull(pending).receive(millis);
    if (reply.hasFailure()) {
      end();
    }
    return link.check(reply);
  }

  /** Asks again, once, if the socket broke: the server repeats the frame at an offset. */
  private ClientReply receiveFetched() throws IOException, SQLException {
    try {
      return receive();
    } catch (SocketTimeoutException e) {
      throw e;
    } catch (IOException e) {
      link.closeIdleSockets();
      send(fetch());
      return receive();
    }
  }

  private void take(ResultFrame frame) throws SQLException {
    for (EncodedBatch batch : frame.getBatchesList()) {
      if (batch.getRows() != 0) {
        batches.add(batch);
        rowsReceived += batch.getRows();
      }
    }
    for (String warning : frame.getWarningsList()) {
      warnings.add(warning);
      statementWarnings.add(warning);
    }
    complete = frame.getLast();
    if (complete) {
      end();
      return;
    }
    try {
      send(fetch());
    } catch (IOException ignored) {
      // Reading the reply fails too, and asks again.
    }
  }

  private ClientRequest.Builder fetch() {
    return ClientRequest.newBuilder()
        .setFetch(
            Fetch.newBuilder().setResultId(id).setOffset(rowsReceived).setFrameRows(frameRows));
  }

  private boolean queryTimeoutComesFirst() {
    int network = link.networkTimeoutMillis();
    return timeoutMillis > 0 && (network == 0 || timeoutMillis < network);
  }

  private SQLException explain(IOException cause) {
    SQLException known = failure;
    if (known != null) {
      return known;
    }
    if (cause instanceof SocketTimeoutException && queryTimeoutComesFirst()) {
      return Errors.timedOut(
          "The statement ran past its timeout of " + timeoutMillis + " ms." + doubt());
    }
    SQLException lost = link.lose(cause);
    return writes ? Errors.of(Errors.OUTCOME_UNKNOWN, lost.getMessage() + IN_DOUBT, cause) : lost;
  }

  private SQLException cancelled() {
    return Errors.of(ErrorCode.CANCELLED, "The statement was cancelled." + doubt());
  }

  private String doubt() {
    return writes ? IN_DOUBT : "";
  }

  private SQLException fail(SQLException cause) {
    SQLException first = setFailure(cause);
    abortPending();
    if (end()) {
      // The closed socket stops the work, unless a proxy stands between or the frame was ready.
      Background.run(() -> release(true));
    }
    return first;
  }

  private synchronized SQLException setFailure(SQLException cause) {
    SQLException first = requireNonNullElse(failure, cause);
    failure = first;
    return first;
  }

  /** Whether the server held the result until now. */
  private boolean end() {
    link.endResult(id);
    return endedOnServer.compareAndSet(false, true);
  }

  private void release(boolean cancel) {
    if (!link.isClosed()) {
      link.mention(
          ClientRequest.newBuilder()
              .setRelease(Release.newBuilder().setResultId(id).setCancel(cancel)));
    }
  }

  private void abortPending() {
    Link.Call call = pending;
    if (call != null) {
      call.abort();
    }
  }
}
