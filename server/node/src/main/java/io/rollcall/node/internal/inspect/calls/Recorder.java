package io.rollcall.node.internal.inspect.calls;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.inspect.rewrite.Probe;
import io.rollcall.node.internal.inspect.values.Packages;
import io.rollcall.node.internal.inspect.values.Renderer;
import io.rollcall.node.internal.reach.AppCode;
import io.rollcall.node.internal.reach.Frames;
import io.rollcall.node.internal.reach.Reach;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Notes one watch's calls on the host's threads, until its share of the budget is used. */
final class Recorder implements Probe {
  private static final int CALL_BYTES = 96;
  private static final int TEXT_BYTES = 48;
  private static final int MAX_FRAMES = 200;
  private static final int MAX_MESSAGE_LENGTH = 500;

  private final WatchedMethod method;
  private final Set<String> columns;
  private final Host host;
  private final Packages packages;
  private final AppCode app;
  private final MemoryBudget.Reservation memory;
  private final long maxBytes;
  private final List<Call> calls = new ArrayList<>();
  private final LongAdder missed = new LongAdder();

  /** One for each thread that records at this moment: a lock could meet a class loader's. */
  private final Queue<Viewer> idle = new ConcurrentLinkedQueue<>();

  private long bytes;
  private volatile boolean full;
  private volatile boolean stopped;

  private record Viewer(Reach reach, Renderer renderer) {}

  Recorder(WatchedMethod method, Set<String> columns, Host host, MemoryBudget budget) {
    this.method = method;
    this.columns = columns;
    this.host = host;
    packages = new Packages(host.inspect());
    app = AppCode.of(host.inspect());
    memory = budget.reserve("The watched calls");
    maxBytes = budget.limit() / 2;
  }

  @Override
  public @Nullable Exit enter(Object self, Object[] arguments) {
    if (stopped || full) {
      missed.add(stopped ? 0 : 1);
      return null;
    }
    Call call = new Call();
    if (columns.contains("arguments")) {
      boolean[] secret = method.secretParameters(arguments.length);
      call.arguments = view(viewer -> viewer.renderer().json(arguments, secret));
    }
    if (columns.contains("app_frame")) {
      call.caller = StackWalker.getInstance().walk(this::callerIn);
    }
    return keep(call) ? (result, thrown) -> end(call, result, thrown) : null;
  }

  /** Ends the recording, after which no call changes. */
  synchronized List<Call> stop() {
    if (!stopped) {
      stopped = true;
      long now = System.nanoTime();
      calls.stream().filter(c -> !c.finished).forEach(c -> c.tookNanos = now - c.beganNanos);
    }
    return calls;
  }

  long missed() {
    return missed.sum();
  }

  /** A call that never ends keeps this object alive. */
  synchronized void release() {
    stopped = true;
    calls.clear();
    idle.clear();
    memory.close();
  }

  private synchronized boolean keep(Call call) {
    if (stopped) {
      return false;
    }
    if (!reserve(CALL_BYTES + sizeOf(call.arguments) + sizeOf(call.caller))) {
      missed.increment();
      return false;
    }
    call.beganNanos = System.nanoTime();
    return calls.add(call);
  }

  private void end(Call call, @Nullable Object returned, @Nullable Throwable thrown) {
    long now = System.nanoTime();
    if (stopped) {
      return;
    }
    String result =
        thrown != null || returned == null || !columns.contains("result")
            ? null
            : view(v -> v.renderer().json(Renderer.masked(returned, method.hasSecretResult())));
    String message =
        thrown == null || !columns.contains("message") ? null : view(v -> messageOf(thrown, v));
    synchronized (this) {
      if (stopped) {
        return;
      }
      if (!reserve(sizeOf(result) + sizeOf(message))) {
        calls.remove(calls.lastIndexOf(call));
        missed.increment();
        return;
      }
      call.tookNanos = now - call.beganNanos;
      call.result = result;
      call.exception = thrown == null ? null : thrown.getClass().getName();
      call.message = message;
      call.finished = true;
    }
  }

  /** From the field, since getMessage may be the application's. */
  private static @Nullable String messageOf(Throwable thrown, Viewer viewer) {
    Object message = viewer.reach().fields().get(thrown, "detailMessage");
    return message == null ? null : viewer.renderer().text(message, MAX_MESSAGE_LENGTH);
  }

  private boolean reserve(long more) {
    if (bytes + more > maxBytes || !memory.tryResize(bytes + more)) {
      full = true;
      return false;
    }
    bytes += more;
    return true;
  }

  private static long sizeOf(@Nullable String text) {
    return text == null ? 0 : TEXT_BYTES + 2L * text.length();
  }

  private @Nullable String view(Function<Viewer, @Nullable String> show) {
    Viewer viewer = idle.poll();
    if (viewer == null) {
      Reach reach = requireNonNull(Reach.into(host));
      viewer = new Viewer(reach, new Renderer(reach, packages));
    }
    String shown = show.apply(viewer);
    idle.add(viewer);
    return shown;
  }

  private @Nullable String callerIn(Stream<StackWalker.StackFrame> stack) {
    List<StackWalker.StackFrame> frames = new ArrayList<>();
    Iterator<StackWalker.StackFrame> outwards =
        stack.dropWhile(frame -> !frame.getClassName().equals(method.className)).skip(1).iterator();
    boolean found = false;
    while (!found && frames.size() < MAX_FRAMES && outwards.hasNext()) {
      StackWalker.StackFrame frame = outwards.next();
      frames.add(frame);
      found = packages.own(frame.getClassName()) && !frame.getClassName().contains("$$");
    }
    int at = app.appFrame(frames.size(), i -> frames.get(i).getClassName());
    return at < 0 ? null : Frames.text(frames.get(at).toStackTraceElement());
  }
}
