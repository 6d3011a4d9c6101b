package org.polyring.bench;

import java.io.IOException;
import java.util.stream.Stream;
import org.openjdk.jmh.Main;

/** JMH's command line, with the profiler that reports allocation per operation always on. */
public final class Suite {
  private Suite() {}

  /** Takes JMH's options; {@code -h} lists them. */
  public static void main(String[] args) throws IOException {
    Main.main(Stream.concat(Stream.of("-prof", "gc"), Stream.of(args)).toArray(String[]::new));
  }
}
