package org.polyring.bench.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The whole process of {@code ./polyring run} on an entry of {@code key_switches.mlir}, with its keys,
 * encryption and decryption: on all cores, against {@code --threads 1}.
 *
 * @param shape how the entry's key switches depend on each other
 */
record CommandTrial(String entry, String shape) implements Trial {
  private static final Path COMMAND = Roster.HOME.resolve("../polyring");
  private static final Path PROGRAM = Roster.HOME.resolve("key_switches.mlir");
  private static final int DEGREE = 32768;
  private static final String INPUT = "[[1,2,3,4,5,6,7,8]]";

  private record Run(double nanos, List<String> slots) {}

  @Override
  public String id() {
    return "command-" + entry;
  }

  @Override
  public String description() {
    return work() + ", against " + Contestant.ONE_THREAD.label;
  }

  private String work() {
    return "The command: 200 key switches %s, %d cores"
        .formatted(shape, Runtime.getRuntime().availableProcessors());
  }

  @Override
  public void run(Roster roster, Effort effort, Report report)
      throws IOException, InterruptedException {
    roster.clear();
    Path log = roster.file("polyring.log");
    polyring(List.of("--version"), log); // Builds its jar, if that is stale.
    Path program = effort.isSmoke()
        ? Files.writeString(
            roster.file("two_key_switches.mlir"),
            Files.readString(PROGRAM).replace("0 to 200", "0 to 2"))
        : PROGRAM;
    var rounds = new Rounds();
    for (int round = 0; round < effort.slowCalls(); round++) {
      Run onAll = time(program, log);
      Run onOne = time(program, log, "--threads", "1");
      double[] expected =
          onOne.slots().stream().mapToDouble(Double::parseDouble).toArray();
      Errors.within(Size.CKKS_TOLERANCE, onAll.slots(), expected, id() + " on all cores");
      rounds.add(onAll.nanos(), onOne.nanos());
    }
    report.add(Result.ofTime(work(), Contestant.ONE_THREAD.label, rounds.sample(DEGREE)));
  }

  private Run time(Path program, Path log, String... options)
      throws IOException, InterruptedException {
    var arguments =
        new ArrayList<>(List.of("run", program.toString(), "--entry", entry, "--args", INPUT));
    arguments.addAll(List.of(options));
    long start = System.nanoTime();
    String array = polyring(arguments, log);
    var nanos = (double) (System.nanoTime() - start);
    return new Run(nanos, List.of(array.replaceAll("[\\[\\]\\s]", "").split(",", -1)));
  }

  /** Runs the command on this JDK, and returns what it prints. */
  private static String polyring(List<String> arguments, Path log)
      throws IOException, InterruptedException {
    var builder = new ProcessBuilder(COMMAND.toString()).redirectError(log.toFile());
    builder.command().addAll(arguments);
    builder.environment().put("JAVA_HOME", Jvm.CURRENT.home().toString());
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException("polyring failed; see " + log);
    }
    return output;
  }
}
