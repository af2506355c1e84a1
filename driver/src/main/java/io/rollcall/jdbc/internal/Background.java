package io.rollcall.jdbc.internal;

import java.lang.ref.WeakReference;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** The driver's daemon threads, which end when no connection needs them. */
final class Background {
  private static final ScheduledThreadPoolExecutor TIMER =
      new ScheduledThreadPoolExecutor(1, Background::thread);
  private static final Executor WORKERS =
      new ThreadPoolExecutor(
          0, Integer.MAX_VALUE, 5, TimeUnit.SECONDS, new SynchronousQueue<>(), Background::thread);

  static {
    TIMER.setKeepAliveTime(5, TimeUnit.SECONDS);
    TIMER.allowCoreThreadTimeOut(true);
  }

  private Background() {}

  static void run(Runnable task) {
    WORKERS.execute(task);
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  static void after(long millis, Runnable task) {
    TIMER.schedule(task, millis, TimeUnit.MILLISECONDS);
  }

  /**
   * Runs an action, which must not wait, each second until it returns false. The subject is held
   * weakly, so that a connection that its program forgot is not kept alive.
   */
  static <T> void everySecond(T subject, Predicate<T> action) {
    schedule(new WeakReference<>(subject), action);
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private static <T> void schedule(WeakReference<T> reference, Predicate<T> action) {
    Runnable tick =
        () -> {
          T subject = reference.get();
          if (subject != null && action.test(subject)) {
            schedule(reference, action);
          }
        };
    TIMER.schedule(tick, 1, TimeUnit.SECONDS);
  }

  private static Thread thread(Runnable task) {
    Thread thread = new Thread(task, "rollcall-driver");
    thread.setDaemon(true);
    thread.setContextClassLoader(Background.class.getClassLoader());
    return thread;
  }
}
