package org.polyring.schemes.tfhe;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.schemes.internal.lookup.ModulusSwitch;

class ModulusSwitchTest {
  private static final int SAMPLES = 2000;

  static List<TfheParameters> centred() {
    return List.of(TfheParameters.GATES, TfheParameters.UINT4);
  }

  static List<Party> parties() {
    return List.of(Party.GATES, Party.UINT4);
  }

  /** A plain switch would give n/12 for the key of ones, and nothing for that of zeros. */
  @ParameterizedTest
  @MethodSource("centred")
  void everyBinaryKeyGetsTheVarianceNOver48(TfheParameters parameters) {
    var modulusSwitch = new ModulusSwitch(
        parameters.torus, Integer.numberOfTrailingZeros(2 * parameters.degree()), true);
    var random = new SplittableRandom(1);
    int n = parameters.lweDimension(), period = 2 * parameters.degree();
    for (int ones : new int[] {0, n / 2, n}) {
      double sum = 0, squares = 0;
      for (int sample = 0; sample < SAMPLES; sample++) {
        long[] words = random.longs(n + 1).map(parameters.torus::reduce).toArray();
        words[n] = parameters.torus.reduce(-sumOfFirst(ones, words)); // The phase is zero.
        long[] rounded = modulusSwitch.apply(words);
        long phase = rounded[n] + sumOfFirst(ones, rounded);
        double error = Math.floorMod(phase + period / 2, period) - period / 2 + 0.5;
        sum += error;
        squares += error * error;
      }
      assertEquals(0, sum / SAMPLES, 0.3);
      assertEquals(1, squares / SAMPLES / (n / 48.0), 0.1);
    }
  }

  private static long sumOfFirst(int count, long[] words) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += words[i];
    }
    return sum;
  }

  /** The noise formula counts on this: rounding the body costs none of the margin. */
  @ParameterizedTest
  @MethodSource("parties")
  void aLookupIsRightUpToHalfAStepOnBothSides(Party p) {
    TfheParameters parameters = p.tfhe.parameters();
    long half = parameters.step() / 2, little = 1L << (parameters.set.modulusBits - Integer.SIZE);
    LookupTable same = p.tfhe.table(m -> m);
    for (long phase : new long[] {half - little, half, 3 * half - little}) {
      long[] words = new long[parameters.dimension() + 1];
      words[words.length - 1] = phase;
      var x = new TfheCiphertext(parameters, p.key.fingerprint(), words, 0, 1, NoiseTerms.NONE);
      assertEquals(phase < half ? 0 : 1, p.decrypt(p.on.bootstrap(x, same)));
    }
  }
}
