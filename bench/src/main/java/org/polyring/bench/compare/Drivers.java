package org.polyring.bench.compare;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Compiles our drivers against the user's copies of the native peers. */
final class Drivers {
  private final Map<Contestant, Path> copies;
  private final Path folder;

  /** Takes where the user has the peers, and a folder to build in. */
  Drivers(Map<Contestant, Path> copies, Path folder) {
    this.copies = copies;
    this.folder = folder;
  }

  /** Returns the executable. */
  Path build(Contestant peer, Path log) throws IOException, InterruptedException, Missing {
    boolean systemPackage = peer == Contestant.NTL || peer == Contestant.FLINT;
    if (!systemPackage && !copies.containsKey(peer)) {
      throw new Missing("needs --" + peer.id());
    }
    Path build = folder.resolve(peer.id()).toAbsolutePath();
    Path driver = build.resolve("driver");
    boolean compiled = peer.kind == Contestant.Kind.GO
        ? compileGo(peer, build, driver, log)
        : compileCpp(peer, build, log);
    if (!compiled) {
      throw new Missing("the driver for " + peer.label + " did not compile; see " + log);
    }
    return driver;
  }

  private boolean compileCpp(Contestant peer, Path build, Path log)
      throws InterruptedException, Missing {
    // SEAL may look for HEXL in turn.
    String searchPath = Stream.of(peer, Contestant.HEXL)
        .map(copies::get)
        .filter(Objects::nonNull)
        .map(prefix -> prefix.toAbsolutePath().toString())
        .collect(joining(";"));
    var configure = new ProcessBuilder(
        "cmake",
        "-S" + Roster.HOME.resolve("src/main/cpp"),
        "-B" + build,
        "-U*_DIR",
        "-DPEER=" + peer.id(),
        "-DCMAKE_PREFIX_PATH=" + searchPath);
    if (!succeeds(configure, log)) {
      throw new Missing(peer.label + " was not found; see " + log);
    }
    return succeeds(new ProcessBuilder("cmake", "--build", build.toString()), log);
  }

  /** Go's GOPATH mode downloads nothing: the peer's dependencies are the user's too. */
  private boolean compileGo(Contestant peer, Path build, Path driver, Path log)
      throws IOException, InterruptedException, Missing {
    String importPath = peer == Contestant.LATTIGO
        ? "github.com/tuneinsight/lattigo/v6"
        : "github.com/sp301415/tfhe-go";
    link(build.resolve("src").resolve(importPath), Objects.requireNonNull(copies.get(peer)));
    link(build.resolve("src/polyring"), Roster.HOME.resolve("src/main/go"));
    var go = new ProcessBuilder("go", "build", "-o", driver.toString(), "polyring/" + peer.id());
    go.environment().put("GO111MODULE", "off");
    go.environment()
        .merge("GOPATH", build.toString(), (users, ours) -> ours + File.pathSeparator + users);
    return succeeds(go, log);
  }

  private static void link(Path link, Path target) throws IOException {
    Files.createDirectories(link.getParent());
    Files.deleteIfExists(link);
    Files.createSymbolicLink(link, target.toAbsolutePath());
  }

  private static boolean succeeds(ProcessBuilder tool, Path log)
      throws InterruptedException, Missing {
    try {
      return tool.redirectErrorStream(true).redirectOutput(log.toFile()).start().waitFor() == 0;
    } catch (IOException e) {
      throw new Missing("needs " + tool.command().get(0) + " on the PATH");
    }
  }
}
