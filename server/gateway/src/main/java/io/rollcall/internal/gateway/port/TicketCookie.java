package io.rollcall.internal.gateway.port;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.cookie.Cookie;
import io.netty.handler.codec.http.cookie.ServerCookieDecoder;

/** How a stock client keeps its ticket, for which Avatica's messages have no field. */
public final class TicketCookie {
  private static final String NAME = "rollcall_ticket";

  private TicketCookie() {}

  public static Endpoint.Reply setOn(Endpoint.Reply reply, String ticket) {
    return ticket.isEmpty()
        ? reply
        : reply.withHeader(
            "Set-Cookie", NAME + "=" + ticket + "; Path=/; HttpOnly; SameSite=Strict");
  }

  /** For a browser, which must not send the ticket in the clear if the server has TLS. */
  public static Endpoint.Reply setOn(Endpoint.Reply reply, String ticket, boolean tls) {
    return setOn(reply, tls ? ticket + "; Secure" : ticket);
  }

  /** Empty if there is none. */
  static String in(HttpRequest request) {
    String header = request.headers().get(HttpHeaderNames.COOKIE);
    return header == null
        ? ""
        : ServerCookieDecoder.LAX.decodeAll(header).stream()
            .filter(cookie -> cookie.name().equals(NAME))
            .map(Cookie::value)
            .findFirst()
            .orElse("");
  }
}
