package org.polyring.bench.compare;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.polyring.bench.worker.JavaWorker;

/**
 * Starts each contestant when it is first needed, and keeps it. One JVM thus serves many rows, and
 * its compiler sees a mix of sizes and moduli, as it does in an application.
 */
final class Roster implements AutoCloseable {
  /** The module's folder, which holds the drivers' sources and what is built from them. */
  static final Path HOME = Path.of(System.getProperty("polyring.bench", "bench"));

  private final List<Jvm> jdks;
  private final Path folder;
  private final Drivers drivers;
  private final Map<Contestant, List<String>> commands = new EnumMap<>(Contestant.class);
  private final Map<Contestant, Missing> missing = new EnumMap<>(Contestant.class);
  private final Map<Contestant, Worker> kept = new EnumMap<>(Contestant.class);
  private final Set<String> banners = new LinkedHashSet<>();

  /** Takes where the user has the peers, the JDKs at hand, and a folder for drivers and logs. */
  Roster(Map<Contestant, Path> copies, List<Jvm> jdks, Path folder) throws IOException {
    this.jdks = jdks;
    this.folder = Files.createDirectories(folder);
    this.drivers = new Drivers(copies, folder);
  }

  List<Jvm> jdks() {
    return jdks;
  }

  /** The contestant's kept process. */
  Worker get(Contestant contestant) throws IOException, InterruptedException, Missing {
    Worker worker = kept.get(contestant);
    if (worker == null) {
      worker = contestant.kind == Contestant.Kind.TWIN
          ? get(Contestant.POLYRING).variant("twin")
          : start(contestant);
      kept.put(contestant, worker);
    }
    return worker;
  }

  /** A new process, which the caller closes. */
  Worker start(Contestant contestant) throws IOException, InterruptedException, Missing {
    Worker worker = Worker.start(command(contestant), log(contestant));
    banners.add(worker.banner());
    return worker;
  }

  /** The name and version of everyone who took part. */
  List<String> banners() {
    return List.copyOf(banners);
  }

  private List<String> command(Contestant contestant)
      throws IOException, InterruptedException, Missing {
    if (missing.containsKey(contestant)) {
      throw missing.get(contestant);
    }
    List<String> command = commands.get(contestant);
    if (command == null) {
      try {
        command = contestant.isNative()
            ? List.of(drivers.build(contestant, log(contestant)).toString())
            : java(contestant);
      } catch (Missing e) {
        missing.put(contestant, e);
        throw e;
      }
      commands.put(contestant, command);
    }
    return command;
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

  private Path log(Contestant contestant) {
    return file(contestant.id() + ".log");
  }

  /** A working file, beside the drivers. */
  Path file(String name) {
    return folder.resolve(name);
  }

  /** Ends the kept processes, to have the machine's memory and cores for others. */
  void clear() {
    kept.values().forEach(Worker::close);
    kept.clear();
  }

  @Override
  public void close() {
    clear();
  }
}
