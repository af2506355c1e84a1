package io.rollcall.internal.gateway.avatica;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.DiscardUnknownFieldsParser;
import io.rollcall.internal.gateway.connections.Caller;
import io.rollcall.internal.gateway.connections.Connections;
import io.rollcall.internal.gateway.connections.Failures;
import io.rollcall.internal.gateway.port.DecodedSize;
import io.rollcall.internal.gateway.port.Endpoint;
import io.rollcall.internal.gateway.port.TicketCookie;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.calcite.avatica.AvaticaSeverity;
import org.apache.calcite.avatica.proto.Common;
import org.apache.calcite.avatica.proto.Requests;
import org.apache.calcite.avatica.remote.JsonService;
import org.apache.calcite.avatica.remote.ProtobufTranslation;
import org.apache.calcite.avatica.remote.ProtobufTranslationImpl;
import org.apache.calcite.avatica.remote.Service;
import org.apache.calcite.avatica.remote.Service.ErrorResponse;
import org.apache.calcite.avatica.remote.Service.Request;
import org.apache.calcite.avatica.remote.Service.Response;

/**
 * Decodes Avatica's requests and encodes its responses. Avatica's own handlers will not do: they
 * send stack traces, let an Error through, and load the class that a request's signature names.
 */
public final class AvaticaEndpoint implements Endpoint {
  private final ProtobufTranslation protobuf = new ProtobufTranslationImpl();
  private final AvaticaService service;

  public AvaticaEndpoint(Connections connections, String serverVersion) {
    service = new AvaticaService(connections, serverVersion);
  }

  @Override
  public Reply answer(byte[] request, Caller caller) {
    boolean json = isJson(request);
    try {
      Request decoded = decode(request, json);
      if (decoded instanceof Service.OpenConnectionRequest open) {
        String ticket = service.open(open, caller);
        return TicketCookie.setOn(
            encode(200, new Service.OpenConnectionResponse(AvaticaService.METADATA), json), ticket);
      }
      return encode(200, service.apply(decoded, request, caller), json);
    } catch (LastWrite.Resent e) {
      return encode(500, error(requireNonNull(e.getMessage()), LastWrite.Resent.SQL_STATE), json);
    } catch (RuntimeException | Error e) {
      return refuse(request, Failures.report(e));
    }
  }

  @Override
  public long decodedSize(byte[] request) {
    if (isJson(request)) {
      return DecodedSize.ofJson(request);
    }
    long outer = DecodedSize.ofProtobuf(request, Common.WireMessage.getDescriptor());
    try {
      Common.WireMessage message =
          DiscardUnknownFieldsParser.wrap(Common.WireMessage.parser()).parseFrom(request);
      String name = message.getName();
      Descriptor type =
          Requests.getDescriptor().findMessageTypeByName(name.substring(name.lastIndexOf('$') + 1));
      return type == null
          ? outer
          : Math.max(
              outer, DecodedSize.ofProtobuf(message.getWrappedMessage().toByteArray(), type));
    } catch (IOException e) {
      return outer;
    }
  }

  @Override
  public Reply refuse(byte[] start, RollcallException why) {
    // Stock clients read only 200 and 500, retry a 503 for ever, and send a Basic login only after
    // a 401.
    Reply reply = encode(500, error(why.getMessage(), why.code().sqlState()), isJson(start));
    return why.code() == ErrorCode.LOGIN_NEEDED ? reply.askingForLogin() : reply;
  }

  /** The Content-Type does not tell, since JSON also comes as application/octet-stream. */
  private static boolean isJson(byte[] request) {
    // A WireMessage opens with the byte of a line feed, a length, and its class's name.
    if (new String(request, 0, Math.min(request.length, 5), US_ASCII).endsWith("org")) {
      return false;
    }
    for (byte next : request) {
      if (!Character.isWhitespace(next)) {
        return next == '{';
      }
    }
    return true;
  }

  private Request decode(byte[] request, boolean json) {
    try {
      return requireNonNull(json ? decodeJson(request) : decodeProtobuf(request));
    } catch (IOException | RuntimeException | AssertionError e) {
      throw ErrorCode.MALFORMED_MESSAGE
          .error("The body is no Avatica request in %s.", json ? "JSON" : "protobuf")
          .causedBy(e);
    }
  }

  private static Request decodeJson(byte[] request) throws IOException {
    JsonNode tree = JsonService.MAPPER.readTree(request);
    if (tree.get("statementHandle") instanceof ObjectNode handle) {
      handle.remove("signature");
    }
    return JsonService.MAPPER.treeToValue(tree, Request.class);
  }

  private Request decodeProtobuf(byte[] request) throws IOException {
    Common.WireMessage message = Common.WireMessage.parseFrom(request);
    if (!message.getName().equals(Requests.ExecuteRequest.class.getName())) {
      return protobuf.parseRequest(request);
    }
    Requests.ExecuteRequest.Builder execute =
        Requests.ExecuteRequest.parseFrom(message.getWrappedMessage()).toBuilder();
    execute.getStatementHandleBuilder().clearSignature();
    return protobuf.parseRequest(
        message.toBuilder()
            .setWrappedMessage(execute.build().toByteString())
            .build()
            .toByteArray());
  }

  private Reply encode(int status, Response response, boolean json) {
    try {
      return json
          ? new Reply(
              status,
              "application/json;charset=utf-8",
              JsonService.MAPPER.writeValueAsString(response).getBytes(UTF_8))
          : new Reply(status, "application/octet-stream", protobuf.serializeResponse(response));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static ErrorResponse error(String message, String sqlState) {
    int code =
        sqlState.equals(ErrorCode.CONNECTION_GONE.sqlState())
            ? ErrorResponse.MISSING_CONNECTION_ERROR_CODE
            : ErrorResponse.UNKNOWN_ERROR_CODE;
    // Where a stack trace would go, since the stock driver drops the message of a failed prepare.
    return new ErrorResponse(
        List.of(message), message, code, sqlState, AvaticaSeverity.ERROR, AvaticaService.METADATA);
  }
}
