package io.rollcall.node.internal.jvm;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.node.internal.table.ScanContext;
import java.lang.reflect.InvocationTargetException;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.JMRuntimeException;

/**
 * Calls the getters of MBeans and gauges on other threads, so that one that blocks costs only its
 * own value. A call that has not returned is not made again, which bounds the threads. Thread-safe.
 */
final class HostCalls {
  private static final long POLL_MS = 50;

  /** Counted in polls rather than time, so that a pause of the whole JVM blames no getter. */
  private static final int POLLS_UNTIL_STUCK = 20;

  private static final int MAX_STUCK_PER_BEAN = 2;
  private static final int MAX_STUCK = 16;

  private final Executor threads;
  private final Map<Future<?>, Site> stuck = new ConcurrentHashMap<>();

  private record Site(Object owner, String part) {}

  /** The call gave no value. The message continues a sentence that names the call. */
  static final class NoValue extends Exception {
    private static final long serialVersionUID = 1;

    NoValue(String why) {
      super(why, null, false, false);
    }
  }

  /** The executor must start each task at once. */
  HostCalls(Executor threads) {
    this.threads = threads;
  }

  /**
   * @param owner a bean, or a meter's name
   * @throws InstanceNotFoundException if the bean has been unregistered meanwhile
   */
  <T> T call(Object owner, String part, Callable<T> code, ScanContext context)
      throws NoValue, InstanceNotFoundException {
    context.cancellation().check();
    context.advance();
    Site site = new Site(owner, part);
    checkNotStuck(site);
    FutureTask<T> call = new FutureTask<>(code);
    threads.execute(call);
    try {
      for (int polls = 0; polls < POLLS_UNTIL_STUCK; polls++) {
        try {
          return call.get(POLL_MS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException notYet) {
          context.cancellation().check();
        }
      }
      throw new NoValue("did not return within a second");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof InstanceNotFoundException gone) {
        throw gone;
      }
      if (e.getCause() instanceof RollcallException overBudget
          && overBudget.code() == ErrorCode.MEMORY_BUDGET) {
        throw overBudget;
      }
      // Only the class, because a message may hold a secret.
      throw new NoValue("threw " + unwrapped(e).getClass().getName());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw ErrorCode.CANCELLED.error("The node is closing.").causedBy(e);
    } finally {
      if (!call.isDone()) {
        stuck.put(call, site);
      }
    }
  }

  private void checkNotStuck(Site site) throws NoValue {
    if (stuck.isEmpty()) {
      return;
    }
    stuck.keySet().removeIf(Future::isDone);
    if (stuck.containsValue(site)) {
      throw new NoValue("has not returned from an earlier call");
    }
    if (stuck.values().stream().filter(each -> each.owner().equals(site.owner())).count()
        >= MAX_STUCK_PER_BEAN) {
      throw new NoValue("was not called, as others like it have not returned");
    }
    if (stuck.size() >= MAX_STUCK) {
      throw new NoValue("was not called, as " + MAX_STUCK + " others have not returned");
    }
  }

  /** JMX and reflection wrap what a getter throws. */
  private static Throwable unwrapped(Throwable thrown) {
    Throwable cause = thrown.getCause();
    boolean wrapper =
        thrown instanceof ExecutionException
            || thrown instanceof RollcallException
            || thrown instanceof InvocationTargetException
            || thrown instanceof JMException
            || thrown instanceof JMRuntimeException;
    return wrapper && cause != null ? unwrapped(cause) : thrown;
  }
}
