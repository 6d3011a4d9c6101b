package org.polyring.ntt.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a class in a JVM of its own, for what is decided once per JVM. */
public final class Jvm {
  public static final String MODULE = "--add-modules=jdk.incubator.vector ";

  /** Far more than any run needs, even on a busy machine. */
  private static final Duration TIMEOUT = Duration.ofMinutes(10);

  private Jvm() {}

  /** Everything that it prints. Spaces separate the flags. Fails if it does not end. */
  public static String run(Class<?> main, String flags) throws IOException {
    return run(main, flags, TIMEOUT);
  }

  static String run(Class<?> main, String flags, Duration timeout) throws IOException {
    List<String> command = new ArrayList<>(List.of(flags.split(" ")));
    command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-ea", "-cp", System.getProperty("java.class.path"), main.getName()));
    Path log = Files.createTempFile("jvm", ".log");
    Process process = new ProcessBuilder(command)
        .redirectErrorStream(true)
        .redirectOutput(log.toFile())
        .start();
    try {
      boolean ended = process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS);
      String output = new String(Files.readAllBytes(log), UTF_8);
      if (!ended) {
        throw new AssertionError(main + " still ran after " + timeout + ":\n" + output);
      }
      return output;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new AssertionError(e);
    } finally {
      process.destroyForcibly().onExit().join();
      Files.delete(log);
    }
  }
}
