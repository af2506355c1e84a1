package io.rollcall.internal.gateway.port;

import io.rollcall.internal.gateway.connections.Caller;

/** Answers GET requests. It may block, and puts every failure in its reply. */
public interface Pages {
  /** The host is HOST:PORT as the browser reached us, and is not to be trusted. */
  Endpoint.Reply get(String path, String host, Caller caller);
}
