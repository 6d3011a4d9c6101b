package org.polyring;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.ntt.NttPrimes;

class ParametersTest {
  static Stream<VectorCase> chains() {
    return VectorCase.read("primes-seal").stream().filter(c -> c.has("bits"));
  }

  static Stream<VectorCase> defaults() {
    return VectorCase.read("primes-seal").stream().filter(c -> c.has("security"));
  }

  @ParameterizedTest
  @MethodSource("chains")
  void chainIsSeals(VectorCase c) {
    int[] bits = Arrays.stream(c.numbers("bits")).mapToInt(BigInteger::intValue).toArray();
    c.assertResult(Parameters.modulusChain(c.n(), bits));
  }

  @ParameterizedTest
  @MethodSource("defaults")
  void sealsDefaultModuliNearlyFillTheStandardsBound(VectorCase c) {
    int bits = Ring.rns(c.n(), c.longs("out")).modulus().bitLength();
    int most = Parameters.maxModulusBits(c.n(), Integer.parseInt(c.get("security")));
    assertTrue(most - 15 < bits && bits <= most, bits + " of " + most);
  }

  @Test
  void primesMeetBothCongruencesAndSkipExclusions() {
    long[] all = LongStream.iterate((1 << 18) - 1, q -> q >= 1 << 17, q -> q - 1)
        .filter(q -> q % 32 == 1 && q % 12 == 1 && BigInteger.valueOf(q).isProbablePrime(40))
        .toArray();
    assertArrayEquals(
        new long[] {all[0], all[2], all[3]}, Parameters.primes(16, 18, 3, 12, all[1]));
    assertArrayEquals(NttPrimes.find(8, 63, 2), Parameters.primes(8, 63, 2, 1));
  }

  @Test
  void refusalsSayWhatExists() {
    String dry = assertThrows(
            IllegalArgumentException.class, () -> Parameters.primes(4096, 17, 3, 1))
        .getMessage();
    assertTrue(dry.contains("[114689, 65537]"), dry);
    assertThrows(
        IllegalArgumentException.class, () -> Parameters.primes(4096, 63, 1, Long.MAX_VALUE));
    assertThrows(IllegalArgumentException.class, () -> Parameters.modulusChain(4096, 17, 17, 17));
    assertThrows(IllegalArgumentException.class, () -> Parameters.maxModulusBits(65536, 128));
    assertThrows(IllegalArgumentException.class, () -> Parameters.maxModulusBits(1024, 80));
    assertEquals(476, Parameters.maxModulusBits(32768, 256));
  }
}
