package org.polyring.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TimingLeakTest {
  private final Random random = new Random(1);
  private final int[] classes = random.ints(20_000, 0, 2).toArray();

  /** Noise of 10 ns, a difference between the classes, and now and then an interrupt. */
  private double[] samples(double difference) {
    var nanos = new double[classes.length];
    Arrays.setAll(
        nanos,
        i -> 1000 + 10 * random.nextGaussian() + difference * classes[i] + (i % 50 == 0 ? 1e5 : 0));
    return nanos;
  }

  @Test
  void findsASmallDifferenceOnceTheTailIsCut() {
    double[] nanos = samples(2);
    assertEquals(0, TimingLeak.welch(classes, nanos, 100), 4.5);
    assertTrue(Math.abs(TimingLeak.welch(classes, nanos, 90)) > 4.5);
  }

  @Test
  void findsNothingInNoise() {
    assertEquals(0, TimingLeak.welch(classes, samples(0), 90), 4.5);
  }
}
