package org.polyring.bench.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

/** An installed JDK, on which classes of this suite can be started. */
record Jvm(Path home, int feature) {
  static final Jvm CURRENT =
      new Jvm(Path.of(System.getProperty("java.home")), Runtime.version().feature());
  static final String VECTOR = "-Dpolyring.backend=vector";
  static final String SCALAR = "-Dpolyring.backend=scalar";

  static Jvm at(String home) throws IOException {
    var release = new Properties();
    try (var in = Files.newBufferedReader(Path.of(home, "release"))) {
      release.load(in);
    } catch (IOException e) {
      throw new IOException(home + " is not the home of a JDK: it has no 'release' file", e);
    }
    String version = release.getProperty("JAVA_VERSION", "").replace("\"", "");
    return new Jvm(Path.of(home), Runtime.Version.parse(version).feature());
  }

  /** The width of this JVM's vectors, which its children share unless they get a flag. */
  static int vectorBytes() {
    var options = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    return Integer.parseInt(options.getVMOption("MaxVectorSize").getValue());
  }

  /** The command that runs a class with the vector module. */
  List<String> command(List<String> flags, Class<?> main, Object... args) {
    var withModule = new ArrayList<>(flags);
    withModule.add("--add-modules=jdk.incubator.vector");
    return plainCommand(withModule, main, args);
  }

  private List<String> plainCommand(List<String> flags, Class<?> main, Object... args) {
    var command = new ArrayList<String>();
    command.add(home.resolve("bin/java").toString());
    command.addAll(flags);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    Stream.of(args).map(Object::toString).forEach(command::add);
    return command;
  }

  /** Runs a class to its end, and returns the fields of the last line it printed. */
  List<String> probe(List<String> flags, Class<?> main, Object... args)
      throws IOException, InterruptedException {
    return lastLine(command(flags, main, args), main);
  }

  List<String> probeWithoutModule(Class<?> main, Object... args)
      throws IOException, InterruptedException {
    return lastLine(plainCommand(List.of(), main, args), main);
  }

  private static List<String> lastLine(List<String> command, Class<?> main)
      throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    if (process.waitFor() != 0) {
      throw new IOException(main.getSimpleName() + " failed:\n" + output);
    }
    return List.of(output.substring(output.lastIndexOf('\n') + 1).split("\t", -1));
  }
}
