package com.acme.web;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.sql.DataSource;

/** Does what each line of its input says, and answers with "did" and the outcome. */
public final class Workbench {
  private static final List<Object> kept = new ArrayList<>();
  private static volatile Callable<?> plugin;
  private static WeakReference<ClassLoader> pluginLoader;

  private Workbench() {}

  public static void main(String[] args) throws Exception {
    Stock.fill(Integer.getInteger("items", 1000));
    Till.open();
    System.out.println("ready");
    BufferedReader input =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      System.out.println("did " + run(line.split(" ")));
    }
  }

  private static Object run(String[] words) throws Exception {
    switch (words[0]) {
      case "sql" -> {
        DataSource source = Ledger.source(words[2], words[3], words[4], words[5]);
        Ledger.work(source, words[1]);
        Ledger.leak(source);
      }
      case "close" -> Ledger.closeLeaked();
      case "hot" -> Till.hot = Boolean.parseBoolean(words[1]);
      case "names" -> {
        return List.of(
            Till.class.getDeclaredMethod("ring", Stock.Item.class, String.class).getParameters());
      }
      case "stall" -> Till.stall();
      case "log" -> log(Integer.parseInt(words[1]));
      case "deploy" -> deploy();
      case "visit" -> plugin.call();
      case "undeploy" -> {
        return undeploy();
      }
      case "metaspace" -> {
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getName().equals("Metaspace"))
            .mapToLong(pool -> pool.getUsage().getUsed())
            .sum();
      }
      default -> throw new IllegalArgumentException(words[0]);
    }
    return words[0];
  }

  private static void log(int times) {
    Logger logger = Logger.getLogger("acme.jdk");
    logger.setUseParentHandlers(times == 1);
    logger.info("Quiet");
    for (int i = 0; i < times; i++) {
      logger.log(Level.SEVERE, times == 1 ? "Lost {0}" : "Lost {0} again, " + i, "tea");
    }
  }

  private static void deploy() throws Exception {
    // H2's first use makes a thread, which on Java 17 would keep its caller's loader.
    kept.add(java.sql.DriverManager.getConnection("jdbc:h2:mem:first"));
    URL classes = Workbench.class.getProtectionDomain().getCodeSource().getLocation();
    ClassLoader loader =
        new URLClassLoader(new URL[] {classes}, ClassLoader.getPlatformClassLoader());
    pluginLoader = new WeakReference<>(loader);
    plugin =
        (Callable<?>)
            loader
                .loadClass("com.acme.plugin.Plugin")
                .getConstructor(DataSource.class)
                .newInstance(Ledger.source("none", "jdbc:h2:mem:plugin", "ada", ""));
    kept.add(plugin.call());
  }

  private static boolean undeploy() throws InterruptedException {
    plugin = null;
    for (int i = 0; i < 60 && pluginLoader.get() != null; i++) {
      Thread.sleep(500);
      System.gc();
    }
    return pluginLoader.get() == null;
  }
}
