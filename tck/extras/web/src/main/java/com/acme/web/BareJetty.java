package com.acme.web;

import java.net.InetSocketAddress;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.Callback;

/** Jetty with a handler of its own, and no servlets. */
public final class BareJetty extends Handler.Abstract {
  public static void main(String[] args) throws Exception {
    Server server = new Server(new InetSocketAddress("127.0.0.1", 0));
    server.setHandler(new BareJetty());
    server.start();
    System.out.println("port " + server.getURI().getPort());
  }

  @Override
  public boolean handle(Request request, Response response, Callback done) {
    if (!request.getHttpURI().getPath().equals("/hello.txt")) {
      return false;
    }
    Content.Sink.write(response, true, "hello", done);
    return true;
  }
}
