package org.polyring.bench.compare;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.polyring.bench.worker.JavaWorker;

/**
 * Starts each contestant when it is first needed, and keeps it. One JVM thus serves many rows, and
 * its compiler sees a mix of sizes and moduli, as it does in an application.
 */
final class Roster implements AutoCloseable {
  /** The module's folder, which holds the drivers' sources and what is built from them. */
  static final Path HOME = Path.of(System.getProperty("polyring.bench", "bench"));

  /** A contestant cannot run here. The message says what it would take. */
  static final class Missing extends Exception {
    private static final long serialVersionUID = 1;

    Missing(String message) {
      super(message);
    }
  }

  private final Map<Contestant, Path> prefixes;
  private final List<Jvm> jdks;
  private final Path folder;
  private final Map<Contestant, Worker> started = new EnumMap<>(Contestant.class);
  private final Map<Contestant, Missing> missing = new EnumMap<>(Contestant.class);

  /** Takes where the user installed peers, the JDKs at hand, and a folder for drivers and logs. */
  Roster(Map<Contestant, Path> prefixes, List<Jvm> jdks, Path folder) throws IOException {
    this.prefixes = prefixes;
    this.jdks = jdks;
    this.folder = Files.createDirectories(folder);
  }

  Worker get(Contestant contestant) throws IOException, InterruptedException, Missing {
    if (missing.containsKey(contestant)) {
      throw missing.get(contestant);
    }
    Worker worker = started.get(contestant);
    if (worker == null) {
      Path log = folder.resolve(contestant.id() + ".log");
      try {
        worker =
            new Worker(contestant.isNative() ? driver(contestant, log) : java(contestant), log);
      } catch (Missing e) {
        missing.put(contestant, e);
        throw e;
      }
      started.put(contestant, worker);
    }
    return worker;
  }

  /** The name and version of everyone who took part. */
  List<String> banners() {
    return started.values().stream().map(Worker::banner).distinct().toList();
  }

  private List<String> java(Contestant contestant) throws Missing {
    Jvm jvm = Jvm.CURRENT;
    if (contestant == Contestant.JDK_17) {
      jvm = jdks.stream()
          .filter(jdk -> jdk.feature() == 17)
          .findFirst()
          .orElseThrow(() -> new Missing("needs --jdk with a JDK 17"));
    }
    if (contestant == Contestant.AVX2 && !System.getProperty("os.arch").matches("amd64|x86_64")) {
      throw new Missing("needs an x86 processor");
    }
    return jvm.command(contestant.jvmFlags(), JavaWorker.class, contestant.id());
  }

  private List<String> driver(Contestant peer, Path log) throws InterruptedException, Missing {
    boolean systemPackage = peer == Contestant.NTL || peer == Contestant.FLINT;
    if (!systemPackage && !prefixes.containsKey(peer)) {
      throw new Missing("needs --" + peer.id());
    }
    // SEAL may look for HEXL in turn.
    String searchPath = Stream.of(peer, Contestant.HEXL)
        .map(prefixes::get)
        .filter(prefix -> prefix != null)
        .map(prefix -> prefix.toAbsolutePath().toString())
        .collect(joining(";"));
    Path build = folder.resolve(peer.id());
    String source = HOME.resolve("src/main/cpp").toString();
    String[] configure = {
      "cmake",
      "-S",
      source,
      "-B",
      build.toString(),
      "-U*_DIR",
      "-DPEER=" + peer.id(),
      "-DCMAKE_PREFIX_PATH=" + searchPath
    };
    if (!succeeds(log, configure)) {
      throw new Missing(peer.label + " was not found; see " + log);
    }
    if (!succeeds(log, "cmake", "--build", build.toString())) {
      throw new Missing("the driver for " + peer.label + " did not compile; see " + log);
    }
    return List.of(build.resolve("driver").toString());
  }

  private static boolean succeeds(Path log, String... command)
      throws InterruptedException, Missing {
    var builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    try {
      return builder.start().waitFor() == 0;
    } catch (IOException e) {
      throw new Missing("needs CMake and a C++ compiler");
    }
  }

  @Override
  public void close() {
    started.values().forEach(Worker::close);
  }
}
