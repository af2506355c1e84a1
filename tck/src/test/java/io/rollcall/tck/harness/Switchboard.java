package io.rollcall.tck.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;

/**
 * A loopback port that passes sockets on to another, as a load balancer does. It can cut off the
 * sockets over which a text has passed: they stay open, and carry nothing. It can also lose
 * replies.
 */
public final class Switchboard implements AutoCloseable {
  private static final int MAX_REMEMBERED = 4 << 20;

  private final ServerSocket listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Set<Line> lines = ConcurrentHashMap.newKeySet();
  private volatile int target;
  private volatile String cut;
  private volatile boolean deaf;
  private final AtomicBoolean loseReply = new AtomicBoolean();
  private final StringBuffer sent = new StringBuffer();

  private record Line(Socket caller, Socket callee, StringBuffer opening) {}

  public Switchboard() throws IOException {
    threads.submit(
        () -> {
          while (true) {
            Socket caller = listener.accept();
            threads.submit(() -> connect(caller));
          }
        });
  }

  public Switchboard(int port) throws IOException {
    this();
    leadTo(port);
  }

  public int port() {
    return listener.getLocalPort();
  }

  public String address() {
    return "127.0.0.1:" + port();
  }

  public void leadTo(int port) {
    target = port;
  }

  /** The empty text cuts off everyone. */
  public void cutOff(String text) {
    cut = text;
  }

  /** What was held back is then delivered, as TCP would. */
  public void mend() {
    cut = null;
  }

  /** How often a text has gone from the callers, within their first megabytes. */
  public int timesSent(String text) {
    return sent.toString().split(Pattern.quote(text), -1).length - 1;
  }

  /** The next reply is dropped, and its socket closed. */
  public void loseNextReply() {
    loseReply.set(true);
  }

  public boolean hasLostIt() {
    return !loseReply.get();
  }

  /** From now on requests arrive and replies do not, though the sockets stay open. */
  public void dropReplies() {
    deaf = true;
  }

  /** Closes every socket, and refuses new ones until it is led somewhere again. */
  public void hangUp() throws IOException {
    target = 0;
    closeSockets();
  }

  /** As a proxy does to idle sockets. */
  public void closeSockets() throws IOException {
    for (Line line : lines) {
      line.caller.close();
      line.callee.close();
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    hangUp();
    threads.shutdownNow();
  }

  private Object connect(Socket caller) throws Exception {
    Line line = new Line(caller, new Socket(), new StringBuffer());
    lines.add(line);
    try (caller;
        Socket callee = line.callee) {
      callee.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), target));
      threads.submit(() -> carry(line, callee, caller));
      return carry(line, caller, callee);
    } finally {
      lines.remove(line);
    }
  }

  private Object carry(Line line, Socket from, Socket to) throws IOException, InterruptedException {
    byte[] buffer = new byte[32_768];
    try (to) {
      to.setTcpNoDelay(true);
      for (int count; (count = from.getInputStream().read(buffer)) > 0; ) {
        if (from == line.caller && line.opening.length() < 2000) {
          line.opening.append(new String(buffer, 0, Math.min(count, 2000), UTF_8));
        }
        if (from == line.caller && sent.length() < MAX_REMEMBERED) {
          sent.append(new String(buffer, 0, count, UTF_8));
        } else if (from == line.callee && loseReply.compareAndSet(true, false)) {
          break;
        } else if (from == line.callee && deaf) {
          continue;
        }
        for (String text = cut; text != null && line.opening.indexOf(text) >= 0; text = cut) {
          Thread.sleep(20);
        }
        to.getOutputStream().write(buffer, 0, count);
      }
    }
    return line;
  }
}
