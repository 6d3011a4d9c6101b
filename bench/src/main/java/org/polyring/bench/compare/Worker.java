package org.polyring.bench.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import org.polyring.bench.worker.Problem;

/**
 * A contestant's process. It prints its name and version, then answers each request with one line.
 * Numbers are decimal, with spaces between them.
 *
 * <ul>
 *   <li>{@code load OPERATION DEGREE}, then a line each of moduli, a and b: an empty line.
 *   <li>{@code time CALLS}: the nanoseconds and the Java heap bytes that so many calls took, and the milliseconds that the JIT compiler has worked so far.
 *   <li>{@code result}: the values that the operation gives.
 * </ul>
 */
final class Worker implements AutoCloseable {
  /** The cost of one call, and the compiler's total. */
  record Cost(double nanos, long bytes, long compilerMillis) {}

  private final Process process;
  private final Writer requests;
  private final BufferedReader answers;
  private final Path log;
  private final String banner;

  Worker(List<String> command, Path log) throws IOException {
    this.process = new ProcessBuilder(command).redirectError(log.toFile()).start();
    this.requests = process.outputWriter(UTF_8);
    this.answers = process.inputReader(UTF_8);
    this.log = log;
    this.banner = answer();
  }

  String banner() {
    return banner;
  }

  void load(Problem problem) throws IOException {
    ask(problem.request());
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

  private String ask(String request) throws IOException {
    requests.append(request).append('\n').flush();
    return answer();
  }

  private String answer() throws IOException {
    String line = answers.readLine();
    if (line == null) {
      throw new IOException("a contestant stopped; see " + log);
    }
    return line;
  }

  @Override
  public void close() {
    process.destroy();
  }
}
