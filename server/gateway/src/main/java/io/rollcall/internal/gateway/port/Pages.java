package io.rollcall.internal.gateway.port;

import io.rollcall.internal.gateway.connections.Caller;

/** Answers GET requests. It may block, and puts every failure in its reply. */
public interface Pages {
  Endpoint.Reply get(String path, Caller caller);
}
