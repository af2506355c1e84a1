package io.rollcall.node.internal.inspect.calls;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.TableParameter;
import io.rollcall.internal.protocol.TableSpec;
import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.inspect.rewrite.Gaps;
import io.rollcall.node.internal.inspect.rewrite.Rewriter;
import io.rollcall.node.internal.inspect.values.Packages;
import io.rollcall.node.internal.reach.Reach;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.ObjectTable;
import io.rollcall.node.internal.table.ScanContext;
import io.rollcall.node.internal.table.TableFunction;
import io.rollcall.node.internal.table.TableScan;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code jvm.calls(method, time)}. */
public final class CallsFunction {
  private final Host host;
  private final Taps taps;

  private CallsFunction(Host host, Rewriter rewriter) {
    this.host = host;
    taps = new Taps(rewriter, host.maxPausePercent());
  }

  public static NodeTable create(Host host, Rewriter rewriter) {
    CallsFunction function = new CallsFunction(host, rewriter);
    return answeredBy(
        (arguments, wanted) ->
            function.new Watch(arguments.get(0), TableParameter.watchTime(arguments.get(1))));
  }

  public static NodeTable answeredBy(TableFunction.Call call) {
    return new TableFunction(
        Call.LAYOUT,
        List.of(TableParameter.text("com.acme.Checkout.pay"), TableParameter.WATCH_TIME),
        call);
  }

  private final class Watch implements NodeTable {
    private final String method;
    private final Duration time;

    Watch(String method, Duration time) {
      this.method = method;
      this.time = time;
    }

    @Override
    public TableSpec spec() {
      return Call.LAYOUT.spec();
    }

    @Override
    public long estimatedRows() {
      return -1;
    }

    @Override
    public TableScan scan(int[] columns, ScanContext context) {
      List<Class<?>> loaded = requireNonNull(Reach.into(host)).loadedClasses();
      return new WatchScan(
          WatchedMethod.find(method, loaded, new Packages(host.inspect())), time, columns, context);
    }
  }

  private final class WatchScan implements TableScan {
    private final WatchedMethod method;
    private final Recorder recorder;
    private final TableScan rows;
    private final Gaps gaps;
    private final long endNanos;
    private final CompletableFuture<Boolean> over = new CompletableFuture<>();
    private final AtomicBoolean left = new AtomicBoolean();

    WatchScan(WatchedMethod method, Duration time, int[] columns, ScanContext context) {
      this.method = method;
      Set<String> names =
          IntStream.of(columns)
              .mapToObj(c -> Call.LAYOUT.fields().get(c).column().name())
              .collect(Collectors.toSet());
      recorder = new Recorder(method, names, host, context.budget());
      Iterable<Call> calls = () -> recorded(context).iterator();
      rows = ObjectTable.scanOnce(Call.LAYOUT.fields(), calls, columns, context);
      gaps = taps.listen(method, recorder, context);
      endNanos = System.nanoTime() + time.toNanos();
    }

    @Override
    public CompletableFuture<?> readable() {
      return over;
    }

    @Override
    public void audit() {
      if (System.nanoTime() - endNanos >= 0) {
        recorder.stop();
        leave();
        over.complete(true);
      }
    }

    @Override
    public @Nullable Batch next() {
      return rows.next();
    }

    @Override
    public void close() {
      leave();
      recorder.release();
      rows.close();
    }

    private List<Call> recorded(ScanContext context) {
      List<Call> calls = recorder.stop();
      gaps.tell(context);
      if (recorder.missed() > 0) {
        context.warn(
            String.format(
                Locale.ROOT,
                "The watch kept %,d calls and missed %,d, for want of memory; watch for a shorter time, read fewer columns, or raise the agent's option memory.",
                calls.size(),
                recorder.missed()));
      }
      return calls;
    }

    private void leave() {
      try {
        if (left.compareAndSet(false, true)) {
          host.threads().execute(() -> taps.leave(method, recorder));
        }
      } catch (RejectedExecutionException closing) {
        // The node restores all classes as it closes.
      }
    }
  }
}
