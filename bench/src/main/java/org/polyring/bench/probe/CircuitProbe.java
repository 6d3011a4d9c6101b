package org.polyring.bench.probe;

import java.util.Random;
import java.util.stream.IntStream;
import org.polyring.circuits.Circuit;
import org.polyring.examples.Classifier;
import org.polyring.examples.ConvNet;
import org.polyring.examples.Statistics;

/** The shipped circuits in a fresh JVM. */
public final class CircuitProbe {
  private static final int GROUPS = 4;

  private CircuitProbe() {}

  /**
   * Takes "statistics" or "classifier", and prints the nanoseconds to plan that. Or takes a number of rows, and
   * prints those of a whole run of the statistics on so many, and on ten times as many.
   */
  public static void main(String[] args) {
    var net = new ConvNet();
    System.out.println(
        switch (args[0]) {
          case "statistics" ->
            nanos(() -> Statistics.circuit(Circuit.Options.DEFAULT, 100_000, GROUPS));
          case "classifier" -> nanos(() -> Classifier.circuit(Circuit.Options.DEFAULT, net));
          default -> growth(Integer.parseInt(args[0]));
        });
  }

  /** The small runs lie on both sides of the large one, after one that warms up. */
  private static String growth(int rows) {
    run(rows);
    long before = run(rows), large = run(10 * rows), after = run(rows);
    return (before + after) / 2 + "\t" + large;
  }

  private static long run(int rows) {
    var random = new Random(1);
    double[][] inputs = new double[2 + GROUPS][];
    inputs[0] = random.ints(rows, 18, 81).asDoubleStream().toArray();
    inputs[1] = random.doubles(rows, 0, 500_000).toArray();
    for (int i = 0; i < GROUPS; i++) {
      int group = i;
      inputs[2 + i] =
          IntStream.range(0, rows).mapToDouble(r -> r % GROUPS == group ? 1 : 0).toArray();
    }
    Circuit circuit = Statistics.circuit(Circuit.Options.DEFAULT, rows, GROUPS);
    return nanos(() -> circuit.run(inputs));
  }

  private static long nanos(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return System.nanoTime() - start;
  }
}
