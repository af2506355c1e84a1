package io.rollcall.node.internal.reach;

import java.io.IOException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells the application's classes from those of the JDK and of frameworks, by name. Immutable. */
public final class AppCode {
  private static final List<String> JDK = packages("java javax jdk sun com.sun");

  private static final List<String> ROLLCALL =
      packages("io.rollcall.node io.rollcall.internal io.rollcall.jdbc");

  private static final List<String> FRAMEWORKS =
      packages(
          """
          akka ch.qos clojure com.alibaba.druid com.amazonaws com.azure com.codahale com.datadoghq
          com.datastax com.esotericsoftware com.fasterxml com.github.benmanes com.google
          com.hazelcast com.ibm com.intellij com.lmax com.mchange com.microsoft com.mongodb com.mysql
          com.netflix com.newrelic com.oracle com.rabbitmq com.squareup com.typesafe com.yammer
          com.zaxxer datadog feign groovy io.agroal io.dropwizard io.github.resilience4j io.grpc
          io.helidon io.ktor io.lettuce io.micrometer io.micronaut io.netty io.opentelemetry
          io.prometheus io.quarkus io.r2dbc io.reactivex io.sentry io.smallrye io.undertow io.vertx
          it.unimi jakarta joptsimple kotlin kotlinx liquibase net.bytebuddy net.sf okhttp3 okio
          oracle org.aopalliance org.apache org.aspectj org.bouncycastle org.bson org.codehaus
          org.eclipse org.ehcache org.flywaydb org.glassfish org.graalvm org.h2 org.HdrHistogram
          org.hibernate org.hsqldb org.jboss org.jooq org.junit org.LatencyUtils org.mariadb
          org.mybatis org.objectweb org.postgresql org.quartz org.reactivestreams org.redisson
          org.rocksdb org.slf4j org.springframework org.sqlite org.thymeleaf org.w3c org.wildfly
          org.xerial org.xml org.xnio org.yaml picocli play reactor redis.clients retrofit2 scala
          software.amazon tools.jackson
          """);

  /** Their main classes only start an application. */
  private static final List<String> LAUNCHERS =
      packages(
          """
          clojure com.ibm com.intellij io.helidon io.ktor io.quarkus io.vertx org.apache.catalina
          org.apache.karaf org.apache.maven org.codehaus org.eclipse org.glassfish org.jboss
          org.junit org.springframework play scala
          """);

  private static final int INSPECTED = 0;
  private static final int NEAR_MAIN = 1;
  private static final int UNKNOWN = 2;
  private static final int FOREIGN = 3;

  private final List<String> inspected;
  private final List<String> nearMain;

  /** Apart, because it may open a jar. */
  private static final class Main {
    static final String NAME =
        mainClass(
            System.getProperty("sun.java.command", ""), System.getProperty("java.class.path", ""));

    private Main() {}
  }

  AppCode(List<String> inspect, String mainClass) {
    inspected = inspect.stream().map(name -> name + ".").toList();
    nearMain = packageOfApplication(mainClass);
  }

  /** For this JVM, and the packages of the option {@code inspect}. */
  public static AppCode of(List<String> inspect) {
    return new AppCode(inspect, mainClass());
  }

  /**
   * The position of {@code app_frame} in a stack whose innermost frame is at 0, or -1 for none. An
   * inspected package wins over the main class's, and that over any other unknown one.
   */
  public int appFrame(int depth, IntFunction<String> classNameAt) {
    int best = -1;
    int bestRank = FOREIGN;
    int highest = !inspected.isEmpty() ? INSPECTED : nearMain.isEmpty() ? UNKNOWN : NEAR_MAIN;
    for (int i = 0; i < depth && bestRank > highest; i++) {
      String name = classNameAt.apply(i);
      // Proxies and lambdas' classes lie in the application's packages, but have no source.
      int rank = isGenerated(name) ? FOREIGN : rank(name);
      if (rank < bestRank) {
        best = i;
        bestRank = rank;
      }
    }
    return best;
  }

  /** The column {@code app_frame} of a stack. */
  public @Nullable String appFrame(StackTraceElement[] stack) {
    int at = appFrame(stack.length, i -> stack[i].getClassName());
    return at < 0 ? null : Frames.text(stack[at]);
  }

  /** Whether the class is of neither the JDK nor a well-known framework. */
  public boolean mayOwn(String className) {
    return rank(className) < FOREIGN;
  }

  /** Whether the class is inspected, or lies near the main class. */
  boolean surelyOwns(String className) {
    return rank(className) < UNKNOWN;
  }

  static boolean isJdk(String className) {
    return startsWithAny(className, JDK);
  }

  static boolean isRollcall(String className) {
    return startsWithAny(className, ROLLCALL);
  }

  static boolean isGenerated(String className) {
    return className.contains("$$")
        || className.contains("$Proxy")
        || className.contains("$HibernateProxy")
        || className.endsWith("_ClientProxy");
  }

  /** This JVM's main class; for a Spring Boot jar, its {@code Start-Class}. */
  public static String mainClass() {
    return Main.NAME;
  }

  /**
   * The command is a class, a module and class, or the jar that is the class path; then arguments.
   */
  public static String mainClass(String command, String classPath) {
    if (!classPath.isEmpty() && (command + " ").startsWith(classPath + " ")) {
      try (JarFile jar = new JarFile(classPath, false)) {
        Manifest manifest = jar.getManifest();
        for (String key : List.of("Start-Class", "Main-Class")) {
          String name = manifest == null ? null : manifest.getMainAttributes().getValue(key);
          if (name != null) {
            return name;
          }
        }
      } catch (IOException unreadable) {
        // The jar's own name will do.
      }
    }
    String first = command.strip().split(" ", 2)[0];
    String name = first.substring(first.lastIndexOf('/') + 1);
    return name.isEmpty() ? "java" : name;
  }

  private int rank(String className) {
    if (isJdk(className) || isRollcall(className)) {
      return FOREIGN;
    }
    if (startsWithAny(className, inspected)) {
      return INSPECTED;
    }
    if (startsWithAny(className, nearMain)) {
      return NEAR_MAIN;
    }
    return startsWithAny(className, FRAMEWORKS) ? FOREIGN : UNKNOWN;
  }

  /**
   * The main class is often in a package beside the rest, so com.acme.boot.Main stands for
   * com.acme. Under a name that many share, org.apache.zookeeper.server stands for three parts.
   */
  private static List<String> packageOfApplication(String mainClass) {
    List<String> parts = List.of(mainClass.split("\\.", -1));
    if (parts.size() == 1 || startsWithAny(mainClass, LAUNCHERS)) {
      return List.of();
    }
    String two = parts.get(0) + "." + parts.get(1) + ".";
    boolean shared =
        two.matches("\\w\\w\\.(co|com|org|ac|gov)\\.|\\w+\\.git(hub|lab)\\.")
            || FRAMEWORKS.stream().anyMatch(name -> name.startsWith(two));
    return List.of(
        String.join(".", parts.subList(0, Math.min(shared ? 3 : 2, parts.size() - 1))) + ".");
  }

  static boolean startsWithAny(String name, List<String> prefixes) {
    for (int i = 0; i < prefixes.size(); i++) {
      if (name.startsWith(prefixes.get(i))) {
        return true;
      }
    }
    return false;
  }

  static List<String> packages(String names) {
    return Stream.of(names.strip().split("\\s+")).map(name -> name + ".").toList();
  }
}
