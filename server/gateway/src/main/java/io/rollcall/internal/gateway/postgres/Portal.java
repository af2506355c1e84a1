package io.rollcall.internal.gateway.postgres;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.rollcall.internal.gateway.connections.ClientConnection;
import io.rollcall.internal.gateway.connections.Cursor;
import io.rollcall.internal.gateway.connections.Frame;
import io.rollcall.internal.gateway.connections.FrameEncoder;
import io.rollcall.internal.gateway.connections.Query;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.wire.client.Expectation;
import io.rollcall.internal.sql.ResultColumn;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A statement with its values, from its start to its last row. */
final class Portal {
  private final ClientSession session;
  private final PreparedRequest statement;
  private final Request request;
  private final List<@Nullable Object> values;
  private final Formats formats;
  private final long bytes;
  private final long resultId;
  private @Nullable Cursor cursor;
  private boolean held;
  private boolean described;
  private boolean exhausted;
  private long fetched;

  Portal(
      ClientSession session,
      PreparedRequest statement,
      List<@Nullable Object> values,
      Formats formats,
      long valueBytes) {
    this(session, statement, statement.request(), values, formats, valueBytes + statement.bytes());
  }

  private Portal(
      ClientSession session,
      PreparedRequest statement,
      Request request,
      List<@Nullable Object> values,
      Formats formats,
      long bytes) {
    this.session = session;
    this.statement = statement;
    this.request = request;
    this.values = values;
    this.formats = formats;
    this.bytes = bytes;
    resultId = session.newResultId();
  }

  PreparedRequest statement() {
    return statement;
  }

  long bytes() {
    return bytes;
  }

  /** Whether it outlives its transaction. */
  boolean isHeld() {
    return held;
  }

  /** A query is started for this, which spares planning it twice. */
  List<ResultColumn> columns() {
    if (cursor == null && request instanceof Request.Sql sql && sql.isQuery()) {
      start(Cursor.NO_ROWS_YET, new RowWriter(formats, session.zone()));
    }
    return cursor == null ? statement.describe(session) : statement.labelled(cursor.columns());
  }

  void describe() {
    List<ResultColumn> columns = columns();
    statement.announce(columns);
    described = true;
    session.replies.rowDescription(columns, formats);
  }

  /**
   * Runs it, or goes on.
   *
   * @param maxRows 0 for all
   * @param simple whether it came as a simple query, whose rows are described unasked
   */
  void execute(int maxRows, boolean simple) {
    long limit = maxRows == 0 ? Long.MAX_VALUE : maxRows;
    if (request instanceof Request.Sql sql) {
      run(sql, limit, simple);
    } else if (request instanceof Request.Fetch fetch) {
      fetch(fetch, limit, simple);
    } else if (request instanceof Request.Empty) {
      session.replies.emptyQuery();
    } else {
      checkHasNotRun();
      session.replies.complete(runOnce());
      exhausted = true;
    }
  }

  void close() {
    if (cursor != null) {
      session.closeResult(resultId);
    }
  }

  private String runOnce() {
    if (request instanceof Request.Declare declare) {
      declare(declare);
      return "DECLARE CURSOR";
    }
    if (request instanceof Request.Copy copy) {
      return "COPY " + copy(copy.format());
    }
    return ((Request.Control) request).action().apply(session);
  }

  private void run(Request.Sql sql, long limit, boolean simple) {
    long rows = 0;
    if (cursor == null) {
      Frame<ByteBuf> first = start(frameRows(limit), new RowWriter(formats, session.zone()));
      List<ResultColumn> columns = requireNonNull(cursor).columns();
      if (columns.isEmpty()) {
        take(first);
        completeWrite(sql, cursor.updateCounts().get(0));
        return;
      }
      if (simple) {
        session.replies.rowDescription(columns(), formats);
      } else if (!described) {
        statement.checkAnnounced(columns);
      }
      rows = take(first);
    } else if (!cursor.returnsRows()) {
      checkHasNotRun();
    }
    rows += send(limit - rows, () -> new RowWriter(formats, session.zone()));
    if (exhausted) {
      session.replies.complete(sql.isQuery() ? sql.tag() + " " + rows : sql.tag());
    } else {
      session.replies.suspended();
    }
  }

  private void completeWrite(Request.Sql sql, long rows) {
    if (sql.writes()) {
      session.transaction.wrote();
    }
    // PostgreSQL counts the rows of CREATE TABLE AS under the tag of its query.
    session.replies.complete(
        sql.tag().equals("INSERT") ? "INSERT 0 " + rows : rows > 0 ? "SELECT " + rows : sql.tag());
  }

  private void declare(Request.Declare declare) {
    if (!declare.held()) {
      session.transaction.checkIsOpen("DECLARE CURSOR without WITH HOLD");
    }
    Portal declared =
        new Portal(
            session,
            statement,
            new Request.Sql(declare.sql(), Request.Sql.QUERY),
            values,
            declare.binary() ? Formats.BINARY : Formats.TEXT,
            bytes);
    declared.held = declare.held();
    session.portals.put(declare.name(), declared);
    try {
      declared.columns();
    } catch (RuntimeException e) {
      session.portals.remove(declare.name());
      throw e;
    }
  }

  private void fetch(Request.Fetch fetch, long limit, boolean simple) {
    Portal source = session.portals.get(fetch.cursor());
    if (!(source.request instanceof Request.Sql sql && sql.isQuery())) {
      throw ErrorCode.WRONG_STATE.error("The portal '%.100s' is no query.", fetch.cursor());
    }
    List<ResultColumn> columns = source.columns();
    if (fetch.moves()) {
      fetched += source.send(fetch.count() - fetched, RowWriter::none);
      session.replies.complete("MOVE " + fetched);
      return;
    }
    Formats wanted = simple ? source.formats : formats;
    wanted.checkCount(columns.size(), "columns");
    if (simple) {
      session.replies.rowDescription(columns, wanted);
    }
    long rows =
        source.send(
            Math.min(limit, fetch.count() - fetched), () -> new RowWriter(wanted, session.zone()));
    fetched += rows;
    if (fetched < fetch.count() && !source.exhausted) {
      session.replies.suspended();
    } else {
      session.replies.complete("FETCH " + rows);
    }
  }

  private long copy(CopyFormat format) {
    start(Cursor.NO_ROWS_YET, RowWriter.none());
    List<String> labels = columns().stream().map(ResultColumn::label).toList();
    CopyWriter writer = new CopyWriter(format, labels, session.zone());
    session.replies.beginCopy(labels.size(), format.binary());
    session.replies.messages(writer.header());
    long rows = send(Long.MAX_VALUE, () -> writer);
    session.replies.messages(writer.trailer());
    session.replies.endCopy();
    if (writer.escaped() > 0) {
      session.replies.warning(
          "01000",
          "An apostrophe stands before each text that a spreadsheet would run (%,d in all); for exact text, write (FORMAT csv, ESCAPE_FORMULAS false)."
              .formatted(writer.escaped()));
    }
    return rows;
  }

  private Frame<ByteBuf> start(int rowLimit, FrameEncoder<ByteBuf> encoder) {
    Query query =
        Query.single(
            statement.sql(),
            values,
            Expectation.EXPECT_ANYTHING,
            0,
            session.parameters.statementTimeoutMillis());
    session.systemCatalog.forget();
    ClientConnection.Started<ByteBuf> started =
        session.cancellable(
            resultId,
            () ->
                session
                    .connection()
                    .execute(resultId, query, rowLimit, encoder, session.caller(), opened -> {}));
    cursor = started.cursor();
    if (cursor.returnsRows() && request instanceof Request.Sql) {
      formats.checkCount(cursor.columns().size(), "columns");
    }
    return started.frame();
  }

  /** Sends up to that many rows, each frame once the client has taken the one before the last. */
  private long send(long limit, Supplier<FrameEncoder<ByteBuf>> encoders) {
    Cursor open = requireNonNull(cursor);
    return session.cancellable(
        resultId,
        () -> {
          long rows = 0;
          while (!exhausted && rows < limit) {
            session.connection();
            rows +=
                take(
                    open.fetch(
                        open.offset(), frameRows(limit - rows), encoders.get(), session.caller()));
          }
          return rows;
        });
  }

  private int take(Frame<ByteBuf> frame) {
    session.replies.messages(frame.content());
    frame.warnings().forEach(sentence -> session.replies.warning("01000", sentence));
    exhausted = frame.last();
    if (exhausted) {
      close();
    } else {
      session.replies.flush();
    }
    return frame.rows();
  }

  private void checkHasNotRun() {
    if (exhausted) {
      throw ErrorCode.WRONG_STATE.error("The portal has run already; bind the statement again.");
    }
  }

  private static int frameRows(long limit) {
    return (int) Math.min(limit, Integer.MAX_VALUE);
  }
}
