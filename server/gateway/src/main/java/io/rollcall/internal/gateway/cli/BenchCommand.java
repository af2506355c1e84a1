package io.rollcall.internal.gateway.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** A checkout's launcher runs the benchmarks itself, so only the archive's gets here. */
@Command(name = "bench", description = "Runs the benchmarks (from a checkout only).")
final class BenchCommand implements Callable<Integer> {
  @Override
  public Integer call() throws IOException {
    throw new IOException(
        "The benchmarks are not in the archive; run ./rollcall bench in a checkout.");
  }
}
