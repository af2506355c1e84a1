package io.rollcall.internal.gateway.avatica;

import static java.util.Objects.requireNonNullElse;

import io.rollcall.internal.gateway.avatica.StockState.Prepared;
import io.rollcall.internal.gateway.connections.Caller;
import io.rollcall.internal.gateway.connections.ClientConnection;
import io.rollcall.internal.gateway.connections.ClientConnection.Started;
import io.rollcall.internal.gateway.connections.Connections;
import io.rollcall.internal.gateway.connections.Cursor;
import io.rollcall.internal.gateway.connections.Frame;
import io.rollcall.internal.gateway.connections.Query;
import io.rollcall.internal.gateway.listings.ListingFilter;
import io.rollcall.internal.gateway.listings.Vocabulary;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.wire.client.Expectation;
import io.rollcall.internal.sql.Description;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.Meta.DatabaseProperty;
import org.apache.calcite.avatica.remote.JsonService;
import org.apache.calcite.avatica.remote.Service;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/** Answers Avatica's requests from our connections. A statement's id is also its result's. */
final class AvaticaService {
  static final Service.RpcMetadataResponse METADATA = new Service.RpcMetadataResponse("rollcall");

  private static final String ID_PREFIX = "avatica:";
  private static final int MAX_ID_LENGTH = 256;

  /** The Go client sends these to every server. */
  private static final Set<String> PHOENIX_PROPERTIES = Set.of("AutoCommit", "Consistency");

  private final Connections connections;
  private final String serverVersion;
  private final Map<ClientConnection, StockState> states =
      Collections.synchronizedMap(new WeakHashMap<>());

  AvaticaService(Connections connections, String serverVersion) {
    this.connections = connections;
    this.serverVersion = serverVersion;
  }

  /** Opens a connection, and gives its ticket. */
  String open(Service.OpenConnectionRequest request, Caller caller) {
    Map<String, String> properties = new HashMap<>(requireNonNullElse(request.info, Map.of()));
    properties.values().removeIf(Objects::isNull);
    properties.keySet().removeAll(PHOENIX_PROPERTIES);
    return connections.ticket(
        connections.open(key(request.connectionId), properties, false, caller));
  }

  Service.Response apply(Service.Request request, byte[] bytes, Caller caller) {
    if (request instanceof Service.CloseConnectionRequest close) {
      connections.close(key(close.connectionId), caller);
      return new Service.CloseConnectionResponse(METADATA);
    } else if (request instanceof Service.ConnectionSyncRequest sync) {
      return new Call(sync.connectionId, caller).sync(sync.connProps);
    } else if (request instanceof Service.DatabasePropertyRequest) {
      return new Service.DatabasePropertyResponse(databaseProperties(), METADATA);
    } else if (request instanceof Service.CommitRequest commit) {
      new Call(commit.connectionId, caller).state.commit();
      return emptyResponse("commit");
    } else if (request instanceof Service.RollbackRequest rollback) {
      new Call(rollback.connectionId, caller).state.rollback();
      return emptyResponse("rollback");
    }
    return applyToStatement(request, bytes, caller);
  }

  private Service.Response applyToStatement(Service.Request request, byte[] bytes, Caller caller) {
    if (request instanceof Service.CreateStatementRequest create) {
      int id = new Call(create.connectionId, caller).state.add(new Prepared(null, List.of(), 0));
      return new Service.CreateStatementResponse(create.connectionId, id, METADATA);
    } else if (request instanceof Service.PrepareRequest prepare) {
      return new Call(prepare.connectionId, caller).prepare(prepare);
    } else if (request instanceof Service.PrepareAndExecuteRequest execute) {
      Call call = new Call(execute.connectionId, caller);
      return call.once(execute.statementId, bytes, () -> call.executeText(execute));
    } else if (request instanceof Service.ExecuteRequest execute) {
      Meta.StatementHandle handle = given(execute.statementHandle, "statementHandle");
      Call call = new Call(handle.connectionId, caller);
      return call.once(handle.id, bytes, () -> call.executePrepared(handle.id, execute));
    } else if (request instanceof Service.FetchRequest fetch) {
      return new Call(fetch.connectionId, caller).fetch(fetch);
    } else if (request instanceof Service.CloseStatementRequest close) {
      return closeStatement(close, caller);
    } else if (request instanceof Service.PrepareAndExecuteBatchRequest batch) {
      Call call = new Call(batch.connectionId, caller);
      return call.once(batch.statementId, bytes, () -> call.executeTexts(batch));
    } else if (request instanceof Service.ExecuteBatchRequest batch) {
      Call call = new Call(batch.connectionId, caller);
      return call.once(batch.statementId, bytes, () -> call.executeBatch(batch));
    } else if (request instanceof Service.SyncResultsRequest) {
      throw ErrorCode.INVALID_CURSOR.error(
          "A result cannot be resumed, since its rows may have changed; run the statement again.");
    }
    return list(request, caller);
  }

  private Service.Response list(Service.Request request, Caller caller) {
    if (request instanceof Service.CatalogsRequest catalogs) {
      return new Call(catalogs.connectionId, caller).list("getCatalogs", ListingFilter.ALL);
    } else if (request instanceof Service.TableTypesRequest types) {
      return new Call(types.connectionId, caller).list("getTableTypes", ListingFilter.ALL);
    } else if (request instanceof Service.TypeInfoRequest types) {
      return new Call(types.connectionId, caller).list("getTypeInfo", ListingFilter.ALL);
    } else if (request instanceof Service.SchemasRequest schemas) {
      return new Call(schemas.connectionId, caller)
          .list(
              "getSchemas",
              new ListingFilter(schemas.catalog, schemas.schemaPattern, null, null, List.of()));
    } else if (request instanceof Service.TablesRequest tables) {
      return new Call(tables.connectionId, caller)
          .list(
              "getTables",
              new ListingFilter(
                  tables.catalog,
                  tables.schemaPattern,
                  tables.tableNamePattern,
                  null,
                  requireNonNullElse(tables.typeList, List.of())));
    } else if (request instanceof Service.ColumnsRequest columns) {
      return new Call(columns.connectionId, caller)
          .list(
              "getColumns",
              new ListingFilter(
                  columns.catalog,
                  columns.schemaPattern,
                  columns.tableNamePattern,
                  columns.columnNamePattern,
                  List.of()));
    }
    throw ErrorCode.UNSUPPORTED.error(
        "Rollcall does not serve Avatica's %s.", request.getClass().getSimpleName());
  }

  private Service.Response closeStatement(Service.CloseStatementRequest request, Caller caller) {
    try {
      Call call = new Call(request.connectionId, caller);
      call.state.remove(request.statementId);
      call.connection.closeResult(request.statementId);
    } catch (RollcallException e) {
      // The stock driver lets a statement be closed after its connection.
      if (e.code() != ErrorCode.CONNECTION_GONE) {
        throw e;
      }
    }
    return new Service.CloseStatementResponse(METADATA);
  }

  private Map<DatabaseProperty, Object> databaseProperties() {
    Map<DatabaseProperty, Object> properties = new EnumMap<>(DatabaseProperty.class);
    for (DatabaseProperty property : DatabaseProperty.values()) {
      if (property.isJdbc) {
        Vocabulary.of(property.method.getName())
            .ifPresent(words -> properties.put(property, words));
      }
    }
    String[] numbers = serverVersion.split("[.-]", -1);
    properties.put(DatabaseProperty.GET_DATABASE_PRODUCT_NAME, "Rollcall");
    properties.put(DatabaseProperty.GET_DATABASE_PRODUCT_VERSION, serverVersion);
    properties.put(DatabaseProperty.GET_DATABASE_MAJOR_VERSION, Integer.parseInt(numbers[0]));
    properties.put(DatabaseProperty.GET_DATABASE_MINOR_VERSION, Integer.parseInt(numbers[1]));
    properties.put(DatabaseProperty.GET_DRIVER_NAME, "Rollcall");
    properties.put(DatabaseProperty.GET_DEFAULT_TRANSACTION_ISOLATION, Connection.TRANSACTION_NONE);
    return properties;
  }

  /** These responses have no public constructor. */
  private static Service.Response emptyResponse(String name) {
    return JsonService.MAPPER.convertValue(Map.of("response", name), Service.Response.class);
  }

  private static String key(@Nullable String connectionId) {
    if (given(connectionId, "connectionId").length() > MAX_ID_LENGTH) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "A connectionId has at most %d characters.", MAX_ID_LENGTH);
    }
    return ID_PREFIX + connectionId;
  }

  private static <T> T given(@Nullable T field, String name) {
    if (field == null) {
      throw ErrorCode.MALFORMED_MESSAGE.error("The request lacks its %s.", name);
    }
    return field;
  }

  /** One request on a known connection. */
  private final class Call {
    private final String connectionId;
    private final Caller caller;
    private final ClientConnection connection;
    private final StockState state;

    Call(String connectionId, Caller caller) {
      this.connectionId = connectionId;
      this.caller = caller;
      connection = connections.find(key(connectionId), caller);
      state = states.computeIfAbsent(connection, unused -> new StockState());
    }

    Service.Response once(int id, byte[] request, Supplier<Service.Response> work) {
      return state.lastWrite(id).once(request, caller, work);
    }

    Service.Response sync(Meta.@Nullable ConnectionProperties wanted) {
      return new Service.ConnectionSyncResponse(
          state.sync(given(wanted, "connProps"), connection), METADATA);
    }

    Service.Response prepare(Service.PrepareRequest request) {
      String sql = given(request.sql, "sql");
      Description description = connection.describe(sql);
      Meta.Signature signature = AvaticaValues.signature(sql, description);
      int id =
          state.add(new Prepared(sql, description.parameters(), Math.max(0, request.maxRowCount)));
      return new Service.PrepareResponse(
          new Meta.StatementHandle(connectionId, id, signature), METADATA);
    }

    Service.Response executeText(Service.PrepareAndExecuteRequest request) {
      if (!state.has(request.statementId)) {
        // The client makes a new statement and asks again, which is safe: nothing has run.
        return new Service.ExecuteResponse(null, true, METADATA);
      }
      Query query =
          Query.single(
              given(request.sql, "sql"),
              List.of(),
              Expectation.EXPECT_ANYTHING,
              Math.max(0, request.maxRowCount),
              0);
      return execute(request.statementId, query, request.maxRowsInFirstFrame, List.of());
    }

    Service.Response executePrepared(int id, Service.ExecuteRequest request) {
      Query query = state.bind(id, AvaticaValues.parameters(request.parameterValues));
      // Despite its name, maxRowCount is the size of the first frame.
      return execute(id, query, request.maxRowCount, state.parameterTypes(id));
    }

    Service.Response executeTexts(Service.PrepareAndExecuteBatchRequest request) {
      if (!state.has(request.statementId)) {
        return new Service.ExecuteBatchResponse(
            connectionId, request.statementId, new long[0], true, METADATA);
      }
      List<Long> counts = new ArrayList<>();
      for (String sql : given(request.sqlCommands, "sqlCommands")) {
        Query query = Query.single(given(sql, "sql"), List.of(), Expectation.EXPECT_NO_ROWS, 0, 0);
        try {
          counts.addAll(start(request.statementId, query, 0).cursor().updateCounts());
        } catch (RollcallException e) {
          // The protocol has no way to send counts with an error.
          throw e.code()
              .error(
                  "Item %d of the batch failed, and those before it stand: %s",
                  counts.size() + 1, e.getMessage())
              .causedBy(e);
        }
      }
      return batchResponse(request.statementId, counts);
    }

    Service.Response executeBatch(Service.ExecuteBatchRequest request) {
      Stream<List<TypedValue>> items =
          request.hasProtoUpdateBatches()
              ? request.getProtoUpdateBatches().stream()
                  .map(
                      item ->
                          item.getParameterValuesList().stream()
                              .map(TypedValue::fromProto)
                              .toList())
              : given(request.parameterValues, "parameterValues").stream();
      int id = request.statementId;
      Query query = Query.batch(state.text(id), items.map(AvaticaValues::parameters).toList(), 0);
      return batchResponse(
          id, query.bindings().isEmpty() ? List.of() : start(id, query, 0).cursor().updateCounts());
    }

    Service.Response fetch(Service.FetchRequest request) {
      Cursor cursor = connection.cursor(request.statementId);
      long offset = state.asksForNext(cursor, request.offset) ? cursor.offset() : request.offset;
      Frame<List<Object>> frame = cursor.fetch(offset, request.fetchMaxRowCount, encoder(), caller);
      return new Service.FetchResponse(RowEncoder.toAvatica(frame), false, false, METADATA);
    }

    Service.Response list(String method, ListingFilter filter) {
      int id = state.nextId();
      return resultSet(
          id, method, connection.list(id, method, filter, 0, encoder(), caller), List.of());
    }

    private Service.Response execute(
        int id, Query query, int firstRows, List<DataType> parameters) {
      Service.ResultSetResponse result =
          resultSet(id, query.sql(), start(id, query, firstRows), parameters);
      return new Service.ExecuteResponse(List.of(result), false, METADATA);
    }

    private RowEncoder encoder() {
      return new RowEncoder(connection.settings().zone());
    }

    private Service.Response batchResponse(int id, List<Long> counts) {
      return new Service.ExecuteBatchResponse(
          connectionId, id, counts.stream().mapToLong(Long::longValue).toArray(), false, METADATA);
    }

    private Started<List<Object>> start(int id, Query query, int firstRows) {
      connection.closeResult(id);
      Started<List<Object>> started =
          connection.execute(id, query, firstRows, encoder(), caller, cursor -> {});
      long rows = started.cursor().updateCounts().stream().mapToLong(Long::longValue).sum();
      state.lastWrite(id).wrote(rows);
      state.wrote(rows);
      return started;
    }

    private Service.ResultSetResponse resultSet(
        int id, String sql, Started<List<Object>> started, List<DataType> parameters) {
      Cursor cursor = started.cursor();
      if (!cursor.returnsRows()) {
        return new Service.ResultSetResponse(
            connectionId, id, false, null, null, cursor.updateCounts().get(0), METADATA);
      }
      Meta.Signature signature =
          AvaticaValues.signature(sql, new Description(true, cursor.columns(), parameters));
      return new Service.ResultSetResponse(
          connectionId, id, true, signature, RowEncoder.toAvatica(started.frame()), -1, METADATA);
    }
  }
}
