package org.polyring.torus;

import static java.math.BigInteger.ONE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.math.BigInteger;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.Poly;
import org.polyring.Ring;

class TorusTest {
  static Stream<BigInteger> moduli() {
    return Stream.concat(
        LongStream.of(2, 3, 12, 251, 2048, 1L << 32, 1125899906842273L, 3L << 61, Long.MAX_VALUE)
            .mapToObj(BigInteger::valueOf),
        Stream.of(ONE.shiftLeft(63), ONE.shiftLeft(64)));
  }

  static Torus torus(BigInteger q) {
    return Torus.of(Ring.negacyclic(2, q));
  }

  /** Random words, and those beside 0, q/2 and 2^63. */
  static long[] words(BigInteger q, long seed) {
    LongStream edges = LongStream.of(0, q.shiftRight(1).longValue(), Long.MIN_VALUE)
        .flatMap(x -> LongStream.of(x - 1, x, x + 1));
    return LongStream.concat(edges, new SplittableRandom(seed).longs(200)).toArray();
  }

  private static BigInteger big(long x) {
    return BigInteger.valueOf(x);
  }

  @ParameterizedTest
  @MethodSource("moduli")
  void vectorArithmeticMatchesBigInteger(BigInteger q) {
    Torus torus = torus(q);
    long[] a = words(q, 1);
    long[] b = words(q, 2);
    long factor = 0x9E3779B97F4A7C15L;
    long[] sum = torus.add(a, b);
    long[] difference = torus.subtract(a, b);
    long[] combined = torus.accumulate(
        new long[][] {a, b, a, b, b}, new long[] {factor - 7, 3, 7, -16, 11}, b.clone());
    assertArrayEquals(
        combined, torus.multiplyAdd(a, factor, torus.subtract(new long[b.length], b)));
    BigInteger dot = BigInteger.ZERO;
    for (int i = 0; i < a.length; i++) {
      assertEquals(big(a[i]).add(big(b[i])).mod(q).longValue(), sum[i]);
      assertEquals(big(a[i]).subtract(big(b[i])).mod(q).longValue(), difference[i]);
      assertEquals(
          big(a[i]).multiply(big(factor)).subtract(big(b[i])).mod(q).longValue(), combined[i]);
      BigInteger x = big(a[i]).mod(q);
      assertEquals(
          (x.compareTo(q.shiftRight(1)) > 0 ? x.subtract(q) : x).longValue(), torus.center(a[i]));
      dot = dot.add(x.multiply(big(b[i])));
    }
    assertEquals(dot.mod(q).longValue(), torus.dot(a, b));
  }

  @ParameterizedTest
  @MethodSource("moduli")
  void switchingRoundsExactlyEvenAtTheBoundaries(BigInteger q) {
    moduli().forEach(p -> {
      var change = TorusSwitch.of(torus(q), torus(p));
      // The result steps up from k at (2k + 1) q / 2p.
      LongStream boundaries = LongStream.of(words(p, 3))
          .map(k -> big(k)
              .shiftLeft(1)
              .add(ONE)
              .multiply(q)
              .divide(p.shiftLeft(1))
              .mod(q)
              .longValue())
          .flatMap(x -> LongStream.of(x - 1, x, x + 1));
      LongStream.concat(boundaries, LongStream.of(words(q, 4))).forEach(x -> {
        BigInteger rounded = big(x).mod(q).multiply(p).shiftLeft(1).add(q).divide(q.shiftLeft(1));
        assertEquals(rounded.mod(p).longValue(), change.apply(x), () -> x + " to " + p);
      });
    });
  }

  @Test
  void decodingUndoesEncodingUnderNoise() {
    Ring plain = Ring.negacyclic(4, 5);
    Ring ring = Ring.negacyclic(4, 1L << 32);
    var encode = TorusSwitch.of(Torus.of(plain), Torus.of(ring));
    Poly message = plain.fromLongs(0, 1, 3, 4);
    Poly noisy = encode.apply(message, ring.zero()).add(ring.fromLongs(-400_000_000, 400_000_000));
    assertEquals(message, encode.reverse().apply(noisy, plain.zero()));
    assertArrayEquals(message.toLongs(), encode.reverse().apply(noisy.toLongs()));
    assertThrows(IllegalArgumentException.class, () -> encode.apply(noisy, plain.zero()));
  }

  @Test
  void extractionNegatesWhatWrapsAround() {
    Ring ring = Ring.negacyclic(4, 17);
    long[] sample =
        Bootstrapping.extract(List.of(ring.fromLongs(1, 2, 3, 4), ring.fromLongs(0, 9)), 1);
    assertArrayEquals(new long[] {2, 1, 13, 14, 9}, sample);
    assertEquals(12, Torus.of(17).dot(sample, new long[] {1, 0, 1, 1, 0}));
    assertArrayEquals(new long[5], Bootstrapping.extract(List.of(ring.zero(), ring.zero()), 0));
  }

  @ParameterizedTest
  @MethodSource("moduli")
  void extractedSampleHasThePhaseOfItsCoefficient(BigInteger q) {
    Ring ring = Ring.negacyclic(8, q);
    var random = new SplittableRandom(5);
    List<Poly> p = Stream.generate(() -> ring.fromLongs(random.longs(8).toArray()))
        .limit(5)
        .toList();
    long[] phase = p.get(0)
        .multiply(p.get(3))
        .add(p.get(1).multiply(p.get(4)))
        .add(p.get(2))
        .toLongs();
    long[] key = Stream.of(p.get(3).toLongs(), p.get(4).toLongs(), new long[] {1})
        .flatMapToLong(LongStream::of)
        .toArray();
    for (int i = 0; i < 8; i++) {
      assertEquals(phase[i], Torus.of(ring).dot(Bootstrapping.extract(p.subList(0, 3), i), key));
    }
  }

  @Test
  void testPolynomialLooksUpTheNearestEntry() {
    Poly v = Bootstrapping.testPolynomial(Ring.negacyclic(8, 97), 10, 20);
    long[] looked = new long[16];
    for (int k = 0; k < 16; k++) {
      looked[k] = v.multiplyByMonomial(-k).toCenteredLongs()[0];
    }
    assertArrayEquals(
        new long[] {10, 10, 20, 20, 20, 20, -10, -10, -10, -10, -20, -20, -20, -20, 10, 10},
        looked);
  }

  @Test
  void badArgumentsAreRefused() {
    Torus torus = Torus.of(17);
    long[] a = {1, 2};
    Ring ring = Ring.negacyclic(4, 17);
    assertThrows(IllegalArgumentException.class, () -> Torus.of(1));
    assertThrows(IllegalArgumentException.class, () -> Torus.of(Ring.rns(4, 17, 97)));
    assertThrows(IllegalArgumentException.class, () -> torus.dot(a, new long[3]));
    assertThrows(
        IllegalArgumentException.class,
        () -> torus.accumulate(new long[][] {a.clone(), a}, new long[] {1, 1}, a));
    assertArrayEquals(new long[] {1, 2}, a);
    assertThrows(IllegalArgumentException.class, () -> Bootstrapping.testPolynomial(ring, 1, 2, 3));
    assertThrows(
        IllegalArgumentException.class, () -> Bootstrapping.extract(List.of(ring.zero()), 4));
  }
}
