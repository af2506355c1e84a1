package io.rollcall.internal.gateway.client;

import com.google.common.base.Suppliers;
import com.google.protobuf.InvalidProtocolBufferException;
import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.gateway.connections.Caller;
import io.rollcall.internal.gateway.connections.ClientConnection;
import io.rollcall.internal.gateway.connections.ClientConnection.Started;
import io.rollcall.internal.gateway.connections.Connections;
import io.rollcall.internal.gateway.connections.Cursor;
import io.rollcall.internal.gateway.connections.Failures;
import io.rollcall.internal.gateway.connections.Frame;
import io.rollcall.internal.gateway.connections.ParameterValues;
import io.rollcall.internal.gateway.connections.Query;
import io.rollcall.internal.gateway.listings.ListingFilter;
import io.rollcall.internal.gateway.port.DecodedSize;
import io.rollcall.internal.gateway.port.Endpoint;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.Setting;
import io.rollcall.internal.protocol.wire.EncodedBatch;
import io.rollcall.internal.protocol.wire.client.ClientReply;
import io.rollcall.internal.protocol.wire.client.ClientRequest;
import io.rollcall.internal.protocol.wire.client.ColumnShape;
import io.rollcall.internal.protocol.wire.client.Connect;
import io.rollcall.internal.protocol.wire.client.Connected;
import io.rollcall.internal.protocol.wire.client.Execute;
import io.rollcall.internal.protocol.wire.client.Fetch;
import io.rollcall.internal.protocol.wire.client.Listing;
import io.rollcall.internal.protocol.wire.client.Parameter;
import io.rollcall.internal.protocol.wire.client.Release;
import io.rollcall.internal.protocol.wire.client.ResultFrame;
import io.rollcall.internal.protocol.wire.client.Shape;
import io.rollcall.internal.sql.Description;
import io.rollcall.internal.sql.Parameters;
import io.rollcall.internal.sql.ResultColumn;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Serves the messages of client.proto. */
public final class ClientEndpoint implements Endpoint {
  private static final String ID_PREFIX = "driver:";

  private final Connections connections;
  private final String serverVersion;

  public ClientEndpoint(Connections connections, String serverVersion) {
    this.connections = connections;
    this.serverVersion = serverVersion;
  }

  @Override
  public Reply answer(byte[] request, Caller caller) {
    return reply(new Exchange(caller).answer(request));
  }

  @Override
  public long decodedSize(byte[] request) {
    return DecodedSize.ofProtobuf(request, ClientRequest.getDescriptor());
  }

  @Override
  public Reply refuse(byte[] start, RollcallException why) {
    return reply(ClientReply.newBuilder().setFailure(why.toWire()).build());
  }

  private static Reply reply(ClientReply reply) {
    return new Reply(200, "application/x-protobuf", reply.toByteArray());
  }

  private static ClientRequest parse(byte[] request) {
    try {
      return ClientRequest.parseFrom(request);
    } catch (InvalidProtocolBufferException e) {
      throw ErrorCode.MALFORMED_MESSAGE.error("The request is no ClientRequest.").causedBy(e);
    }
  }

  private static Query query(Execute execute, ClientConnection connection) {
    Supplier<List<DataType>> places =
        Suppliers.memoize(() -> connection.describe(execute.getSql()).parameters());
    ZoneId zone = connection.settings().zone();
    if (execute.getBatchCount() > 0) {
      return Query.batch(
          execute.getSql(),
          execute.getBatchList().stream()
              .map(item -> values(item.getParametersList(), zone, places))
              .toList(),
          execute.getTimeoutMs());
    }
    return Query.single(
        execute.getSql(),
        values(execute.getParametersList(), zone, places),
        execute.getExpectation(),
        Math.max(0, execute.getMaxRows()),
        execute.getTimeoutMs());
  }

  private static List<@Nullable Object> values(
      List<Parameter> parameters, ZoneId zone, Supplier<List<DataType>> places) {
    List<@Nullable Object> values = new ArrayList<>(parameters.size());
    for (Parameter parameter : parameters) {
      values.add(
          meansItsDigits(parameter, values.size(), zone, places)
              ? ParameterValues.timestamp(parameter.getWallClock())
              : value(parameter));
    }
    return values;
  }

  /**
   * A java.sql.Timestamp is its digits where the statement needs a time without a zone. That takes
   * planning to learn, and matters only where the client's zone is not the session's.
   */
  private static boolean meansItsDigits(
      Parameter parameter, int position, ZoneId zone, Supplier<List<DataType>> places) {
    if (!parameter.hasWallClock()
        || ParameterValues.timestamp(parameter.getWallClock())
            .equals(
                LocalDateTime.ofInstant(
                    Instant.ofEpochMilli(parameter.getTimestampValue()), zone))) {
      return false;
    }
    List<DataType> types = places.get();
    return position < types.size()
        && types.get(position).kind().isTemporal()
        && !types.get(position).isMoment();
  }

  private static @Nullable Object value(Parameter parameter) {
    return switch (parameter.getValueCase()) {
      case BOOLEAN_VALUE -> Boolean.valueOf(parameter.getBooleanValue());
      case INTEGER_VALUE -> Long.valueOf(parameter.getIntegerValue());
      case DOUBLE_VALUE -> Double.valueOf(parameter.getDoubleValue());
      case DECIMAL_VALUE -> ParameterValues.decimal(parameter.getDecimalValue());
      case TEXT_VALUE ->
          parameter.hasDeclared()
              ? new Parameters.Typed(
                  DataType.fromWire(parameter.getDeclared()), parameter.getTextValue())
              : parameter.getTextValue();
      case BINARY_VALUE -> parameter.getBinaryValue().toByteArray();
      case DATE_VALUE -> ParameterValues.date(parameter.getDateValue());
      case TIME_VALUE -> ParameterValues.time(parameter.getTimeValue());
      case TIMESTAMP_VALUE -> Instant.ofEpochMilli(parameter.getTimestampValue());
      case LOCAL_TIMESTAMP_VALUE -> ParameterValues.timestamp(parameter.getLocalTimestampValue());
      case VALUE_NOT_SET -> {
        // A newer driver's kind of value must not pass for NULL.
        if (parameter.getSerializedSize() > 0) {
          throw ErrorCode.UNSUPPORTED.error("A parameter has a type that this server lacks.");
        }
        yield null;
      }
    };
  }

  private static ListingFilter filter(Listing listing) {
    Map<String, String> given = listing.getFiltersMap();
    return new ListingFilter(
        given.get("catalog"),
        given.get("schema"),
        given.getOrDefault("table", given.get("function")),
        given.get("column"),
        listing.getTableTypesList());
  }

  private static Shape.Builder shape(
      ClientConnection connection, boolean returnsRows, List<ResultColumn> columns) {
    Shape.Builder shape =
        Shape.newBuilder()
            .setReturnsRows(returnsRows)
            .setTimeZone(connection.settings().get(Setting.TIME_ZONE));
    for (ResultColumn column : columns) {
      shape.addColumns(
          ColumnShape.newBuilder()
              .setLabel(column.label())
              .setType(column.type().toWire())
              .setNullable(column.nullable())
              .setCatalog(column.catalog())
              .setSchema(column.schema())
              .setTable(column.table())
              .setColumn(column.column()));
    }
    return shape;
  }

  private static ResultFrame.Builder toWire(Frame<List<EncodedBatch>> frame) {
    return ResultFrame.newBuilder()
        .addAllBatches(frame.content())
        .setLast(frame.last())
        .addAllWarnings(frame.warnings());
  }

  /** One request on its way to a reply. */
  private final class Exchange {
    private Caller caller;
    private final ClientReply.Builder reply = ClientReply.newBuilder();
    private @Nullable Cursor cursor;

    Exchange(Caller caller) {
      this.caller = caller;
    }

    ClientReply answer(byte[] bytes) {
      try {
        ClientRequest request = parse(bytes);
        caller = caller.with(caller.credentials().withTicket(request.getTicket()));
        if (request.hasConnect()) {
          connect(request.getConnect());
        } else if (request.hasDisconnect()) {
          connections.close(ID_PREFIX + request.getConnectionId(), caller);
        } else {
          serve(connections.find(ID_PREFIX + request.getConnectionId(), caller), request);
        }
        return reply.build();
      } catch (RuntimeException | Error e) {
        return ClientReply.newBuilder()
            .setFailure(Failures.report(e).toWire())
            .setTimedOut(cursor != null && cursor.timedOut())
            .build();
      }
    }

    private void connect(Connect connect) {
      String id = UUID.randomUUID().toString();
      ClientConnection connection =
          connections.open(ID_PREFIX + id, connect.getPropertiesMap(), true, caller);
      reply
          .setCatalog(connection.catalog())
          .setSchema(connection.schema())
          .setConnected(
              Connected.newBuilder()
                  .setConnectionId(id)
                  .setServerVersion(serverVersion)
                  .setReadOnly(!connection.rights().has(Rights.Role.WRITER))
                  .setTicket(connections.ticket(connection)));
    }

    private void serve(ClientConnection connection, ClientRequest request) {
      switch (request.getActionCase()) {
        case PING -> {}
        case USE_SCHEMA -> connection.useSchema(request.getUseSchema().getSchema());
        case USE_CATALOG -> connection.useCatalog(request.getUseCatalog().getCatalog());
        case PREPARE -> prepare(connection, connection.describe(request.getPrepare().getSql()));
        case EXECUTE -> execute(connection, request.getExecute());
        case FETCH -> fetch(connection, request.getFetch());
        case RELEASE -> release(connection, request.getRelease());
        default ->
            throw ErrorCode.UNSUPPORTED.error("This server does not know the driver's request.");
      }
      reply.setCatalog(connection.catalog()).setSchema(connection.schema());
    }

    private void prepare(ClientConnection connection, Description description) {
      Shape.Builder shape = shape(connection, description.returnsRows(), description.columns());
      description.parameters().forEach(type -> shape.addParameters(type.toWire()));
      reply.setShape(shape);
    }

    private void execute(ClientConnection connection, Execute execute) {
      connection.setReadOnly(execute.getReadOnly());
      long id = execute.getResultId();
      int rows = execute.getFrameRows();
      Listing listing = execute.getListing();
      BatchEncoder encoder = new BatchEncoder();
      Started<List<EncodedBatch>> started =
          execute.hasListing()
              ? connection.list(id, listing.getMethod(), filter(listing), rows, encoder, caller)
              : connection.execute(
                  id, query(execute, connection), rows, encoder, caller, opened -> cursor = opened);
      reply
          .setShape(shape(connection, started.cursor().returnsRows(), started.cursor().columns()))
          .addAllUpdateCounts(started.cursor().updateCounts())
          .setFrame(toWire(started.frame()));
      if (!started.cursor().returnsRows()) {
        connection
            .settings()
            .changed()
            .forEach((setting, value) -> reply.putSettings(setting.key(), value));
      }
    }

    private void fetch(ClientConnection connection, Fetch fetch) {
      cursor = connection.cursor(fetch.getResultId());
      reply.setFrame(
          toWire(
              cursor.fetch(fetch.getOffset(), fetch.getFrameRows(), new BatchEncoder(), caller)));
    }

    private void release(ClientConnection connection, Release release) {
      if (release.getCancel()) {
        connection.cancel(release.getResultId());
      } else {
        connection.closeResult(release.getResultId());
      }
    }
  }
}
