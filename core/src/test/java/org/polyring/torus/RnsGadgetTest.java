package org.polyring.torus;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.Refusals.assertRefused;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.Digits;
import org.polyring.Parameters;
import org.polyring.Poly;
import org.polyring.PreparedMatrix;
import org.polyring.Ring;
import org.polyring.sampling.Distribution;
import org.polyring.sampling.Noise;
import org.polyring.sampling.Sampler;

class RnsGadgetTest {
  private static final int DEGREE = 64;
  private final Sampler sampler = Sampler.fromSeed(new byte[32]);

  private static Ring ring(int... bits) {
    return Ring.rns(DEGREE, Parameters.modulusChain(DEGREE, bits));
  }

  static Stream<Arguments> gadgets() {
    return Stream.of(
        Arguments.of(ring(27), 7, 4),
        Arguments.of(ring(60), 20, 3),
        Arguments.of(ring(20, 49, 60), 16, 10),
        Arguments.of(ring(30, 30, 30), 30, 3));
  }

  @ParameterizedTest
  @MethodSource("gadgets")
  void smallDigitsTimesTheVectorGiveTheValue(Ring ring, int baseBits, int levels) {
    RnsGadget gadget = RnsGadget.of(ring, baseBits);
    assertEquals(levels, gadget.levels());
    BigInteger half = ring.modulus().shiftRight(1);
    List<Poly> values = List.of(
        sampler.uniform(ring), ring.fromBigIntegers(half, half.negate(), BigInteger.ONE.negate()));
    Digits digits = gadget.decompose(values);
    for (int p = 0; p < values.size(); p++) {
      Poly sum = ring.zero();
      for (int i = 0; i < levels; i++) {
        Poly digit = digits.get(p * levels + i);
        assertTrue(Noise.of(digit).infinityNorm().compareTo(BigInteger.TWO.pow(baseBits - 1)) <= 0);
        sum = sum.add(digit.multiply(gadget.vector().get(i)));
      }
      assertEquals(values.get(p), sum);
      assertEquals(values.get(p), gadget.recompose(digits, p));
    }
  }

  private List<Poly> encrypt(Poly phase, Poly secret) {
    Poly a = sampler.uniform(secret.ring());
    Poly error = sampler.sample(Distribution.ternary(), secret.ring());
    return List.of(a, phase.add(error).subtract(a.multiply(secret)));
  }

  @ParameterizedTest
  @MethodSource("gadgets")
  void anExternalProductMultipliesThePhase(Ring ring, int baseBits, int levels) {
    RnsGadget gadget = RnsGadget.of(ring, baseBits);
    Poly secret = sampler.sample(Distribution.ternary(), ring), factor = ring.monomial(-1, 5);
    List<List<Poly>> rgsw = new ArrayList<>();
    for (Poly part : List.of(factor.multiply(secret), factor)) {
      gadget.vector().forEach(weight -> rgsw.add(encrypt(part.multiply(weight), secret)));
    }
    Poly message = sampler.uniform(ring);
    List<Poly> product =
        PreparedMatrix.of(rgsw).multiply(gadget.decompose(encrypt(message, secret)));
    Poly error =
        product.get(0).multiplyAdd(secret, product.get(1)).subtract(message.multiply(factor));
    // No digit is wider than uniform in the base, and each meets a ternary error.
    double variance = 2.0 * levels * DEGREE * Math.scalb(1.0, 2 * baseBits) / 12 * 2 / 3;
    assertEquals(1, Noise.of(error).variance() / variance, 0.7);
  }

  @Test
  void badArgumentsAreRefused() {
    RnsGadget gadget = RnsGadget.of(ring(30, 30), 10);
    List<Poly> one = List.of(ring(30, 30).zero());
    assertRefused(() -> RnsGadget.of(ring(30), 0), "baseBits");
    assertRefused(() -> gadget.decompose(List.of(ring(30).zero())), "a polynomial");
    assertRefused(() -> gadget.decompose(one, gadget.newDigits(2)), "newDigits");
    assertRefused(() -> gadget.newDigits(Integer.MAX_VALUE), "limit");
    assertRefused(() -> gadget.recompose(gadget.decompose(one), 1), "index");
  }

  @Test
  void digitsPastTheLimitAreRefusedBeforeTheyAreMade() {
    Gadget bits = Gadget.of(Torus.of(1L << 62), 1, 62);
    assertRefused(() -> bits.decompose(new long[2_200_000]), "limit");
  }
}
