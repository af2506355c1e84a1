package io.rollcall.tck.node;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.concurrent.CountDownLatch;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * Knows nothing of Rollcall, and has an MBean whose getters announce themselves. Ends on a line.
 */
public final class ManagedHost {
  public interface GaugeMBean {
    int getLevel();

    int getBroken();

    int getStuck() throws InterruptedException;
  }

  public static final class Gauge implements GaugeMBean {
    @Override
    public int getLevel() {
      System.out.println("called Level");
      return 7;
    }

    @Override
    public int getBroken() {
      System.out.println("called Broken");
      throw new IllegalStateException();
    }

    @Override
    public int getStuck() throws InterruptedException {
      System.out.println("called Stuck");
      new CountDownLatch(1).await();
      return 0;
    }
  }

  private ManagedHost() {}

  public static void main(String[] args) throws IOException, JMException {
    ManagementFactory.getPlatformMBeanServer()
        .registerMBean(new Gauge(), new ObjectName("test:type=Gauge"));
    System.out.println("running");
    System.in.read();
  }
}
