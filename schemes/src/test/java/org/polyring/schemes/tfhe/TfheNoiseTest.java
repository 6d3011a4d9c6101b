package org.polyring.schemes.tfhe;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.schemes.tfhe.Party.assertRefused;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.sampling.Sampler;

/** Too little noise is as much a fault as too much, so each variance is held from both sides. */
class TfheNoiseTest {
  /** How many times a bootstrap's variance a lookup of {@code UINT4} has room for. */
  static final int ROOM = 26;

  static List<TfheParameters> published() {
    return List.of(
        TfheParameters.GATES,
        TfheParameters.UINT4,
        TfheParameters.ORIGINAL,
        TfheParameters.TFHE_GO_BINARY,
        TfheParameters.TFHE_GO_UINT4);
  }

  /** The key switch dominates in the first two, the blind rotation's key in the next two. */
  static List<TfheParameters> small() {
    return List.of(
        TfheParameters.ORIGINAL.withInsecureSizes(8, 128),
        TfheParameters.TFHE_GO_BINARY.withInsecureSizes(9, 128),
        TfheParameters.ORIGINAL.withInsecureSizes(127, 128),
        TfheParameters.TFHE_GO_BINARY.withInsecureSizes(255, 128),
        TfheParameters.TFHE_GO_UINT4.withInsecureSizes(96, 1024),
        TfheParameters.GATES.withInsecureSizes(96, 128),
        TfheParameters.UINT4.withInsecureSizes(96, 1024));
  }

  /** Counts by chained bootstraps, and gives the mean square of the noise over the formula's. */
  private static double chain(Party p, int length) {
    TfheParameters parameters = p.tfhe.parameters();
    LookupTable next = p.tfhe.table(m -> (m + 1) % parameters.messageModulus());
    TfheCiphertext x = p.key.encrypt(0, 1, p.sampler);
    double sum = 0;
    for (int i = 1; i <= length; i++) {
      x = p.on.bootstrap(x, next);
      assertEquals(i % parameters.messageModulus(), p.decrypt(x));
      sum += Math.pow(p.tfhe.measureNoise(x, p.key) / x.noise(), 2);
    }
    return sum / length;
  }

  /** The same ratio for the error that decides a lookup, after the switches that come before it. */
  private static double entry(Party p, int samples) {
    TfheParameters parameters = p.tfhe.parameters();
    int n = parameters.lweDimension();
    // A centred switch rounds down, to the middle of a table's entry.
    double middle = parameters.set.centresModulusSwitch() ? 0.5 : 0, sum = 0;
    try (Secret secret = p.key.borrow()) {
      for (int i = 0; i < samples; i++) {
        long[] exponents = p.on
            .keys()
            .processor
            .exponents(List.of(p.key.encrypt(0, 1, p.sampler).words))
            .get(0);
        double phase = (exponents[n] + Secret.dot(secret.shortKey, exponents) - middle)
            / (2.0 * parameters.degree());
        sum += Math.pow(phase - Math.rint(phase), 2);
      }
    }
    return sum / samples / (parameters.noise.entry + parameters.noise.fresh);
  }

  /** With a long GLWE key and a short LWE key, its noise is nearly all that a lookup sees. */
  @Test
  void theKeySwitchBetweenIndependentKeysFollowsTheFormula() {
    TfheParameters parameters = TfheParameters.GATES.withInsecureSizes(4, 1024);
    assertEquals(1, entry(new Party(parameters, 7), 1000), 0.15);
  }

  @ParameterizedTest
  @MethodSource("published")
  void freshNoiseIsThePublishedOne(TfheParameters parameters) {
    double deviation = List.of(9.3132e-10, 2.8453e-15, 0x1p-15, 2.1208e-5, 0x1p-52)
        .get(published().indexOf(parameters));
    var sampler = Sampler.fromSeed(new byte[32]);
    TfheSecretKey key = TfheSecretKey.generate(parameters, sampler);
    double square = IntStream.range(0, 1000)
        .mapToDouble(i -> Math.pow(key.measureNoise(key.encrypt(1, 1, sampler)) / deviation, 2))
        .sum();
    assertEquals(1, square / 1000, 0.15);
    assertEquals(1, key.encrypt(1, 1, sampler).noise() / deviation, 1e-4);
  }

  @ParameterizedTest
  @MethodSource("published")
  void keysHaveTheirPublishedDistribution(TfheParameters parameters) {
    Secret secret = Secret.generate(parameters, Sampler.fromSeed(new byte[32]));
    long[] bits = secret.shortKey, longKey = secret.longKey;
    int n = parameters.lweDimension(), size = parameters.set.lwe.blockSize();
    for (int place = 0; place < size; place++) {
      int offset = place;
      double share = IntStream.range(0, n / size)
          .mapToLong(b -> bits[b * size + offset])
          .average()
          .orElseThrow();
      assertEquals(1.0 / (size + 1), share, 0.09);
    }
    assertTrue(IntStream.range(0, n / size)
        .allMatch(b -> Arrays.stream(bits, b * size, (b + 1) * size).sum() <= 1));
    int shared = parameters.sharedBits();
    assertEquals(0.5, Arrays.stream(longKey, shared, longKey.length).average().orElseThrow(), 0.08);
    double agreeing = IntStream.range(0, n).filter(i -> bits[i] == longKey[i]).count() / (double) n;
    assertEquals(parameters.securityBits() == 128 ? 0.5 : 1, agreeing, 0.06);
  }

  @ParameterizedTest
  @MethodSource("small")
  void bootstrappedNoiseFollowsTheFormula(TfheParameters parameters) {
    Party p = new Party(parameters, 7);
    assertEquals(1, chain(p, 300), 0.28);
    // This depends on the weight of the LWE key, which in a short one strays far from its mean.
    if (parameters.lweDimension() > 64) {
      assertEquals(1, entry(p, 300), 0.28);
    }
  }

  /** Three standard errors of a variance over 1,000 samples are 0.134. */
  @ParameterizedTest
  @MethodSource("published")
  @EnabledIfSystemProperty(named = "polyring.fullSize", matches = "true")
  void aThousandChainedBootstrapsAtFullSize(TfheParameters parameters) {
    Party p = new Party(parameters, 7);
    double after = chain(p, 1000), before = entry(p, 1000);
    System.out.printf(
        "%s: measured variance over the formula's %.2f after a bootstrap, %.2f at a lookup%n",
        parameters, after, before);
    assertEquals(1, after, 0.15);
    assertEquals(1, before, 0.15);
  }

  /** A digit times itself is looked up with the weight 5, the 2-norm that tfhe-rs gives the set. */
  @Test
  void theFourBitSetHasRoomForAProductOfDigitsAndLittleMore() {
    NoiseFormula noise = TfheParameters.UINT4.noise;
    assertTrue(noise.survivesLookup(ROOM * noise.bootstrapped, 1 / 64.0));
    assertFalse(noise.survivesLookup((ROOM + 1) * noise.bootstrapped, 1 / 64.0));
    assertRefused(() -> TfheParameters.UINT4.withFailureProbability(0x1p-132), "cannot bootstrap");
  }

  /** TFHE-go's own estimate for this set is just below 2^-64 too. */
  @Test
  void soHasThatOfTfheGo() {
    NoiseFormula noise = TfheParameters.TFHE_GO_UINT4.noise;
    assertTrue(noise.survivesLookup(25 * noise.bootstrapped, 1 / 64.0));
    assertFalse(noise.survivesLookup(50 * noise.bootstrapped, 1 / 64.0));
    assertRefused(
        () -> TfheParameters.TFHE_GO_UINT4.withFailureProbability(0x1p-70), "cannot bootstrap");
  }

  @Test
  void eachSetReportsItsSecurityAndFailure() {
    assertEquals(
        List.of(128, 128, 118, 120, 123),
        published().stream().map(TfheParameters::securityBits).toList());
    assertEquals(
        List.of(0x1p-128, 0x1p-128, 0x1p-64, 0x1p-64, 0x1p-64),
        published().stream().map(TfheParameters::failureProbability).toList());
    assertEquals(
        List.of(770, 866, 630, 687, 820),
        published().stream().map(TfheParameters::lweDimension).toList());
    assertTrue(TfheParameters.ORIGINAL.toString().contains("118-bit security"));
  }

  @Test
  void parametersAreChecked() {
    assertEquals(4, TfheParameters.ORIGINAL.withMessageBits(2).messageModulus());
    assertEquals(128, TfheParameters.GATES.withMessageBits(2).securityBits());
    assertEquals(0, TfheParameters.GATES.withInsecureSizes(684, 512).securityBits());
    assertRefused(() -> TfheParameters.ORIGINAL.withMessageBits(3), "fewer message bits");
    assertRefused(() -> TfheParameters.ORIGINAL.withMessageBits(0), "messageBits");
    assertRefused(
        () -> TfheParameters.ORIGINAL.withFailureProbability(Double.NaN), "failureProbability");
    assertRefused(() -> TfheParameters.TFHE_GO_BINARY.withInsecureSizes(7, 64), "multiple of 3");
    assertRefused(() -> TfheParameters.GATES.withInsecureSizes(6, 48), "degree");
  }
}
