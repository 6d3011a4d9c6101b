package org.polyring.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;

/** The JDK's tools, and the tree that they are run on. */
final class Tools {
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  private Tools() {}

  /** The output of a tool that must succeed. */
  static String run(String tool, List<String> args) {
    var output = new StringWriter();
    var writer = new PrintWriter(output);
    int status =
        ToolProvider.findFirst(tool).orElseThrow().run(writer, writer, args.toArray(String[]::new));
    assertEquals(0, status, output::toString);
    return output.toString();
  }
}
