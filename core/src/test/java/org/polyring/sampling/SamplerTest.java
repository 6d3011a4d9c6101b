package org.polyring.sampling;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.math3.distribution.BinomialDistribution;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.stat.inference.ChiSquareTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.Parameters;
import org.polyring.Poly;
import org.polyring.Ring;

class SamplerTest {
  private static final int DRAWS = 200_000;

  private final Sampler sampler = Sampler.fromSeed(new byte[32]);

  /** The chi-square test over [from, to]; values beyond are dropped, and weights are relative. */
  private static void assertFits(LongStream values, int from, int to, IntToDoubleFunction weight) {
    long[] observed = new long[to - from + 1];
    values.filter(x -> from <= x && x <= to).forEach(x -> observed[(int) x - from]++);
    double[] expected = IntStream.rangeClosed(from, to).mapToDouble(weight).toArray();
    double p = new ChiSquareTest().chiSquareTest(expected, observed);
    assertTrue(p > 1e-4, "p = " + p);
  }

  private LongStream draw(Distribution distribution) {
    return Arrays.stream(sampler.sample(distribution, DRAWS));
  }

  @Test
  void seedExpandsToTheAesKeyStream() {
    // AES-256 of the blocks 0 and 1 under the zero key, from `openssl enc -aes-256-ctr`.
    long[] words = sampler.uniform(Ring.negacyclic(2, BigInteger.TWO.pow(64)), 4);
    assertArrayEquals(
        new String[] {"dc95c078a2408989", "ad48a21492842087", "530f8afbc74536b9", "a963b4f1c4cb738b"
        },
        Arrays.stream(words)
            .map(Long::reverseBytes)
            .mapToObj(HexFormat.of()::toHexDigits)
            .toArray());
  }

  @Test
  void seedsReproduceAndFreshSamplersDiffer() {
    Ring ring = Ring.rns(1024, Parameters.modulusChain(1024, 20, 62));
    byte[] seed = sampler.nextSeed();
    assertEquals(Sampler.fromSeed(seed).uniform(ring), Sampler.fromSeed(seed).uniform(ring));
    assertNotEquals(
        Sampler.fromSeed(seed).uniform(ring),
        Sampler.fromSeed(sampler.nextSeed()).uniform(ring));
    assertNotEquals(Sampler.create().uniform(ring), Sampler.create().uniform(ring));
  }

  /** People store a seed in place of what it expands to, so these digests must never change. */
  @Test
  void seedsExpandAsTheyAlwaysHave() {
    List<Integer> digests = new ArrayList<>();
    for (Distribution distribution : List.of(
        Distribution.binary(),
        Distribution.ternary(),
        Distribution.fixedWeight(64),
        Distribution.binomial(21),
        Distribution.gaussian(3.2),
        Distribution.gaussian(0x1p17))) {
      digests.add(Arrays.hashCode(sampler.sample(distribution, 1000)));
    }
    Ring rns = Ring.rns(64, 257, 4611686018427387761L);
    digests.add(Arrays.deepHashCode(sampler.uniform(rns).toResidues()));
    digests.add(Arrays.deepHashCode(sampler.uniformNtt(rns.limbs(0, 1)).toEvaluations()));
    Poly wide = sampler.uniform(Ring.negacyclic(64, BigInteger.TEN.pow(30)));
    digests.add(Arrays.toString(wide.toBigIntegers()).hashCode());
    assertEquals(
        List.of(
            -790778484,
            1278310733,
            -2084529531,
            -1767980752,
            -1243794949,
            829243499,
            -1592124457,
            -805459005,
            -1205965369),
        digests);
  }

  @Test
  void theEndsOfEachRangeAreAllowed() {
    assertArrayEquals(new long[3], sampler.sample(Distribution.fixedWeight(0), 3));
    assertEquals(
        3,
        Arrays.stream(sampler.sample(Distribution.fixedWeight(3), 3))
            .map(Math::abs)
            .sum());
    assertEquals(0, sampler.sample(Distribution.binary(), 0).length);
    assertThrows(IllegalArgumentException.class, () -> Distribution.gaussian(0));
  }

  @Test
  void aDrawOfTheModulusItselfIsRejected() {
    BigInteger q = BigInteger.ONE.shiftLeft(128).subtract(BigInteger.ONE);
    var words = LongStream.of(-1, -1, 0, 0).iterator();
    Ring ring = Ring.negacyclic(1, q);
    assertEquals(ring.zero(), Sampler.of(words::nextLong).uniform(ring));
    assertFalse(words.hasNext());
  }

  @Test
  void binaryTernaryAndBinomialFit() {
    assertFits(draw(Distribution.binary()), 0, 1, x -> 1);
    assertFits(draw(Distribution.ternary()), -1, 1, x -> 1);
    assertTrue(draw(Distribution.ternary()).allMatch(x -> -1 <= x && x <= 1));
    for (int k : new int[] {1, 21, 32}) {
      var law = new BinomialDistribution(2 * k, 0.5);
      int reach = Math.min(k, 12);
      assertFits(draw(Distribution.binomial(k)), -reach, reach, x -> law.probability(x + k));
    }
  }

  @Test
  void fixedWeightIsExactAndUniformOverItsSupport() {
    var distribution = Distribution.fixedWeight(2);
    long[] codes = new long[20_000];
    for (int i = 0; i < codes.length; i++) {
      long[] x = sampler.sample(distribution, 4);
      assertEquals(2, Arrays.stream(x).map(Math::abs).sum());
      codes[i] = Arrays.stream(x).reduce(0, (code, entry) -> 3 * code + entry);
    }
    List<Long> support = Arrays.stream(codes).distinct().boxed().toList();
    assertEquals(6 * 4, support.size());
    assertFits(Arrays.stream(codes).map(support::indexOf), 0, 23, x -> 1);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.6, 3.2, 16, 16.01, 70, 300})
  void gaussianFitsAtEveryInteger(double sigma) {
    int reach = (int) (3.5 * sigma);
    assertFits(
        draw(Distribution.gaussian(sigma)),
        -reach,
        reach,
        x -> Math.exp(-0.5 * x * x / sigma / sigma));
  }

  @ParameterizedTest
  @ValueSource(ints = {17, 56, 57, 109, 130})
  void wideGaussianFitsInItsHighBitsAndIsUniformInAllLowerOnes(int bits) {
    Ring ring = Ring.rns(4096, Parameters.modulusChain(4096, 50, 40, 60));
    Poly error = sampler.sample(Distribution.gaussian(Math.scalb(1.0, bits)), ring);
    List<BigInteger> values = List.of(error.toCenteredBigIntegers());
    var normal = new NormalDistribution(0, 4);
    assertFits(
        values.stream().mapToLong(x -> x.shiftRight(bits - 2).longValueExact()),
        -10,
        9,
        x -> normal.probability(x, x + 1));
    for (int bit = 0; bit + 4 < bits; bit += 3) {
      int shift = bit;
      assertFits(
          values.stream().mapToLong(x -> x.shiftRight(shift).intValue() & 15), 0, 15, x -> 1);
    }
    assertEquals(1, Noise.of(error).variance() / Math.scalb(1.0, 2 * bits), 0.1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "17",
        "4294967296",
        "6917529027641081857",
        "9223372036854775808",
        "18446744073709551616",
        "27670116110564327425"
      })
  void uniformFitsAndSmallSamplesKeepTheirSign(BigInteger q) {
    Ring ring = Ring.negacyclic(4096, q);
    BigInteger bins = BigInteger.valueOf(17);
    List<BigInteger> values = List.of(sampler.uniform(ring).toBigIntegers());
    assertTrue(values.stream().allMatch(x -> x.compareTo(q) < 0));
    assertFits(
        values.stream().mapToLong(x -> x.multiply(bins).divide(q).longValue()), 0, 16, x -> 1);
    assertFits(values.stream().mapToLong(x -> x.mod(bins).longValue()), 0, 16, x -> 1);

    byte[] seed = sampler.nextSeed();
    assertEquals(
        ring.fromLongs(Sampler.fromSeed(seed).sample(Distribution.ternary(), 4096)),
        Sampler.fromSeed(seed).sample(Distribution.ternary(), ring));
  }

  @Test
  void limbsShareASmallSampleButNotAUniformOne() {
    Ring ring = Ring.rns(8, 17, 97);
    Poly out = sampler.uniform(ring);
    assertTrue(Noise.of(sampler.sample(Distribution.binomial(3), out)).bits() < 2);
    LongStream composed = IntStream.range(0, 4000)
        .mapToObj(i -> sampler.uniformNtt(ring).toCoefficients().toLongs())
        .flatMapToLong(Arrays::stream);
    assertFits(composed, 0, 17 * 97 - 1, x -> 1);
  }

  @Test
  void noiseIsMeasuredOnCentredValues() {
    Noise noise = Noise.of(Ring.rns(4, 17, 97).fromLongs(-8, 2, 4, 6));
    assertEquals(BigInteger.valueOf(8), noise.infinityNorm());
    assertEquals(3, noise.bits(), 1e-12);
    assertEquals(1, noise.mean());
    assertEquals(29, noise.variance());
    assertEquals(Double.NEGATIVE_INFINITY, Noise.of(0, 0).bits());
    Ring wide = Ring.negacyclic(2, BigInteger.TWO.pow(3000));
    assertEquals(
        2000, Noise.of(wide.fromBigIntegers(BigInteger.TWO.pow(2000).negate())).bits(), 1e-9);
  }

  @Test
  void badArgumentsAreRefused() {
    assertThrows(IllegalArgumentException.class, () -> Sampler.fromSeed(new byte[16]));
    assertThrows(IllegalArgumentException.class, () -> Distribution.gaussian(Double.NaN));
    assertThrows(IllegalArgumentException.class, () -> Distribution.binomial(33));
    assertThrows(IllegalArgumentException.class, () -> sampler.sample(Distribution.binary(), -1));
    assertThrows(
        IllegalArgumentException.class, () -> sampler.sample(Distribution.gaussian(0x1p57), 1));
    assertThrows(IllegalArgumentException.class, () -> sampler.uniform(Ring.rns(4, 17, 97), 5));
    Poly out = Ring.negacyclic(4, 17).fromLongs(1, 2, 3, 4);
    assertThrows(
        IllegalArgumentException.class, () -> sampler.sample(Distribution.fixedWeight(5), out));
    assertArrayEquals(new long[] {1, 2, 3, 4}, out.toLongs());
  }

  @Test
  void aClosedSamplerDrawsNoMore() {
    Sampler sampler = Sampler.create();
    sampler.nextSeed();
    sampler.close();
    sampler.close();
    assertThrows(IllegalStateException.class, sampler::nextSeed);
  }
}
