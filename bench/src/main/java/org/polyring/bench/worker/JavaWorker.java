package org.polyring.bench.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.polyring.bench.Allocation;
import org.polyring.ntt.Kernels;

/** The Java side of the protocol that {@code compare.Worker} describes. */
public final class JavaWorker {
  private static final Duration WARM_UP_LIMIT = Duration.ofSeconds(30);

  private JavaWorker() {}

  /** Serves the contestant whose id is the one argument. */
  public static void main(String[] args) throws IOException, InterruptedException {
    boolean rings = args[0].equals("rings");
    Function<Problem, Job> loader = rings ? RingsJobs::load : PolyringJobs::load;
    System.out.println(
        (rings ? RingsJobs.NAME : "Polyring") + " on JDK " + System.getProperty("java.version"));
    var in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    Job job = new Job(() -> {}, Stream::empty);
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      if (line.startsWith("load ")) {
        Problem problem = Problem.read(line.split(" ", -1), in);
        long start = System.nanoTime();
        job = loader.apply(problem);
        System.out.println(System.nanoTime() - start);
      } else if (line.startsWith("variant ")) {
        String[] parts = line.split(" ", 3);
        System.out.println(answer(job.variant(parts[1]), parts[2]));
      } else {
        System.out.println(answer(job, line));
      }
    }
  }

  private static String answer(Job job, String line) throws IOException, InterruptedException {
    String[] request = line.split(" ", -1);
    return switch (request[0]) {
      case "time" -> time(job.operation(), Long.parseLong(request[1]));
      case "result" -> Problem.line(job.result().get());
      case "key-bytes" -> String.valueOf(Objects.requireNonNull(job.keys()).size());
      case "warm" -> String.valueOf(Kernels.awaitWarmUp(WARM_UP_LIMIT));
      default -> throw new IllegalArgumentException("unknown request " + line);
    };
  }

  private static String time(Runnable operation, long calls) {
    long allocated = Allocation.bytes();
    long start = System.nanoTime();
    for (long i = 0; i < calls; i++) {
      operation.run();
    }
    long nanos = System.nanoTime() - start;
    long bytes = Allocation.bytes() - allocated;
    return nanos + " " + bytes + " "
        + ManagementFactory.getCompilationMXBean().getTotalCompilationTime();
  }
}
