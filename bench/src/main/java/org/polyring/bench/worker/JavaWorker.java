package org.polyring.bench.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.util.function.Function;
import java.util.stream.Stream;
import org.polyring.bench.Allocation;

/** The Java side of the protocol that {@code compare.Worker} describes. */
public final class JavaWorker {
  private JavaWorker() {}

  /** Serves the contestant whose id is the one argument. */
  public static void main(String[] args) throws IOException {
    Function<Problem, Job> loader =
        switch (args[0]) {
          case "rings" -> RingsJobs::load;
          case "two-threads" -> PolyringJobs::productOnTwoThreads;
          case "transforms" -> FheJobs::transformsOfBootstrap;
          default -> PolyringJobs::load;
        };
    System.out.println((args[0].equals("rings") ? RingsJobs.NAME : "Polyring") + " on JDK "
        + System.getProperty("java.version"));
    var in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    Job job = new Job(() -> {}, Stream::empty);
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      String[] request = line.split(" ", -1);
      switch (request[0]) {
        case "load" -> {
          job = loader.apply(Problem.read(request, in));
          System.out.println();
        }
        case "time" -> time(job.operation(), Long.parseLong(request[1]));
        default -> {
          job.operation().run();
          System.out.println(Problem.line(job.result().get()));
        }
      }
    }
  }

  private static void time(Runnable operation, long calls) {
    long allocated = Allocation.bytes();
    long start = System.nanoTime();
    for (long i = 0; i < calls; i++) {
      operation.run();
    }
    long nanos = System.nanoTime() - start;
    long bytes = Allocation.bytes() - allocated;
    System.out.println(nanos + " " + bytes + " "
        + ManagementFactory.getCompilationMXBean().getTotalCompilationTime());
  }
}
