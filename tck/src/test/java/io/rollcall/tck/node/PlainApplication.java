package io.rollcall.tck.node;

import java.io.IOException;
import java.util.logging.LogManager;

/** Knows nothing of Rollcall. On a line of input it picks its own log manager, and exits with 7. */
public final class PlainApplication {
  /** Only chosen if nothing has touched logging before. */
  public static final class OwnLogManager extends LogManager {}

  private PlainApplication() {}

  public static void main(String[] args) throws IOException {
    System.out.println("running");
    System.in.read();
    System.setProperty("java.util.logging.manager", OwnLogManager.class.getName());
    System.out.println(LogManager.getLogManager().getClass().getSimpleName());
    if (args.length == 0) {
      System.exit(7);
    }
  }
}
