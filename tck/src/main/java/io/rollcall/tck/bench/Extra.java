package io.rollcall.tck.bench;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.util.ArrayList;
import java.util.List;

/** A module of the Maven profile {@code bench}, which has a class path of its own. */
record Extra(Path target) {
  static Extra named(String name) {
    Path target =
        Path.of(System.getProperty("rollcall.checkout", ""), "tck", "extras", name, "target");
    if (!Files.isDirectory(target.resolve("lib"))) {
      throw new IllegalStateException(
          "The module tck/extras/" + name + " is not built; run mvn -Pbench -DskipTests package.");
    }
    return new Extra(target);
  }

  /** Flags, then the main class and its arguments. */
  ProcessBuilder java(List<String> words) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-cp");
    command.add(target.resolve("classes") + File.pathSeparator + target.resolve("lib") + "/*");
    command.addAll(words);
    return new ProcessBuilder(command);
  }

  /** A driver that sees only its own jar and the JDK. */
  Driver driver(String jar, String className) throws IOException {
    URL[] path = {target.resolve("lib").resolve(jar).toUri().toURL()};
    try {
      return new URLClassLoader(path, ClassLoader.getPlatformClassLoader())
          .loadClass(className)
          .asSubclass(Driver.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IOException("There is no driver " + className + " in " + path[0] + ".", e);
    }
  }
}
