package io.rollcall.internal.gateway.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** Only lists the command and refuses its misuse: {@code bin/rollcall} runs it, with JVM flags. */
@Command(
    name = "archive-classes",
    description =
        "Archives the classes for this Java, which halves the time that a server takes to start.")
final class ArchiveClassesCommand implements Callable<Integer> {
  @Override
  public Integer call() throws IOException {
    throw new IOException("Run it as bin/rollcall archive-classes.");
  }
}
