package org.polyring.ntt.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a class in a JVM of its own, for what is decided once per JVM. */
final class Jvm {
  private Jvm() {}

  /** Everything that it prints. Spaces separate the flags. */
  static String run(Class<?> main, String flags) throws IOException {
    List<String> command = new ArrayList<>(List.of(flags.split(" ")));
    command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-ea", "-cp", System.getProperty("java.class.path"), main.getName()));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    return new String(process.getInputStream().readAllBytes(), UTF_8);
  }
}
