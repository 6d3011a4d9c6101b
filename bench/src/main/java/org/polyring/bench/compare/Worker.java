package org.polyring.bench.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.polyring.bench.worker.Problem;

/**
 * A contestant's process. It prints its name and version, then answers each request with one line.
 * Numbers are decimal, with spaces between them.
 *
 * <ul>
 *   <li>{@code load OPERATION DEGREE SPECIAL}, then a line each of moduli, a and b: the nanoseconds
 *       of the set-up, which starts once those lines are read.
 *   <li>{@code time CALLS}: the nanoseconds and the Java heap bytes that so many calls took, and the
 *       milliseconds that the JIT compiler has worked so far.
 *   <li>{@code result}, after at least one call: the values that the operation gives.
 *   <li>{@code key-bytes}, after at least one call: the size of the job's stored evaluation keys.
 *   <li>{@code warm}, for a JVM: whether Polyring's vector kernels are ready, after waiting for them.
 *   <li>{@code variant NAME} before a request, for a JVM: the same for that variant of the loaded job.
 * </ul>
 */
final class Worker implements AutoCloseable {
  /** The cost of one call, and the compiler's total. */
  record Cost(double nanos, long bytes, long compilerMillis) {}

  private final Process process;
  private final Path log;
  private final String banner;
  private final long startNanos;

  /** What goes before each request: nothing, unless this answers for a variant. */
  private final String prefix;

  private Worker(Process process, Path log, String banner, long startNanos, String prefix) {
    this.process = process;
    this.log = log;
    this.banner = banner;
    this.startNanos = startNanos;
    this.prefix = prefix;
  }

  static Worker start(List<String> command, Path log) throws IOException {
    var builder = new ProcessBuilder(command).redirectError(log.toFile());
    builder.environment().put("OMP_NUM_THREADS", "1"); // OpenFHE would take every core.
    long start = System.nanoTime();
    Process process = builder.start();
    return new Worker(process, log, answer(process, log), start, /* prefix= */ "");
  }

  /** The same process, answering for a variant of whatever job this worker has loaded. */
  Worker variant(String name) {
    return new Worker(process, log, banner, startNanos, "variant " + name + " ");
  }

  String banner() {
    return banner;
  }

  /** The nanoseconds since the process was launched. */
  long age() {
    return System.nanoTime() - startNanos;
  }

  /** Returns the nanoseconds of the set-up. A variant has none of its own. */
  long load(Problem problem) throws IOException {
    return prefix.isEmpty() ? Long.parseLong(ask(problem.request())) : 0;
  }

  void awaitWarmUp() throws IOException {
    ask("warm");
  }

  Cost time(long calls) throws IOException {
    String[] answer = ask("time " + calls).split(" ", -1);
    return new Cost(
        Double.parseDouble(answer[0]) / (double) calls,
        Long.parseLong(answer[1]) / calls,
        Long.parseLong(answer[2]));
  }

  List<String> result() throws IOException {
    return List.of(ask("result").strip().split(" ", -1));
  }

  long keyBytes() throws IOException {
    return Long.parseLong(ask("key-bytes"));
  }

  private String ask(String request) throws IOException {
    process.outputWriter(UTF_8).append(prefix).append(request).append('\n').flush();
    return answer(process, log);
  }

  private static String answer(Process process, Path log) throws IOException {
    String line = process.inputReader(UTF_8).readLine();
    if (line == null) {
      throw new IOException("a contestant stopped; see " + log);
    }
    return line;
  }

  /** Returns once the process has given back its memory. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
