package org.polyring.integration.stored;

import java.util.Arrays;
import java.util.Random;
import org.polyring.schemes.RlweParameters;
import org.polyring.schemes.ckks.CkksParameters;

/** The values that the samples encrypt. They fill all slots. */
final class Inputs {
  private Inputs() {}

  static double[] x(RlweParameters parameters) {
    return values(parameters, 1);
  }

  static double[] y(RlweParameters parameters) {
    return values(parameters, 2);
  }

  /** Integers from -7 to 7, and in CKKS that many ninths. */
  static double[] values(RlweParameters parameters, int seed) {
    double unit = parameters instanceof CkksParameters ? 1.0 / 9 : 1;
    var random = new Random(seed);
    double[] values = new double[parameters.slotCount()];
    Arrays.setAll(values, i -> unit * (random.nextInt(15) - 7));
    return values;
  }

  static long[] integers(double[] values) {
    return Arrays.stream(values).mapToLong(Math::round).toArray();
  }

  /** The public seed of every committee. */
  static byte[] committeeSeed() {
    byte[] seed = new byte[32];
    Arrays.fill(seed, (byte) 21);
    return seed;
  }
}
