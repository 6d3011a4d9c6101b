package org.polyring;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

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
    int most = Parameters.maxModulusBits2018(c.n(), Integer.parseInt(c.get("security")));
    assertTrue(most - 15 < bits && bits <= most, bits + " of " + most);
  }

  @Test
  void whatDoesNotExistIsRefused() {
    assertThrows(IllegalArgumentException.class, () -> Parameters.modulusChain(4096, 17, 17, 17));
    assertThrows(IllegalArgumentException.class, () -> Parameters.maxModulusBits2018(65536, 128));
    assertThrows(IllegalArgumentException.class, () -> Parameters.maxModulusBits(1024, 80));
    assertThrows(IllegalArgumentException.class, () -> Parameters.maxModulusBits2024(1 << 18, 128));
    assertEquals(476, Parameters.maxModulusBits2018(32768, 256));
  }

  @Test
  void thePlainNameHasTheGuidelinesOf2024() {
    int[] degrees = IntStream.rangeClosed(10, 17).map(bits -> 1 << bits).toArray();
    assertArrayEquals(
        new int[] {26, 53, 106, 214, 430, 868, 1747, 3523},
        Arrays.stream(degrees).map(n -> Parameters.maxModulusBits(n, 128)).toArray());
    assertArrayEquals(
        new int[] {26, 53, 106, 214, 430, 868, 1747, 3523},
        Arrays.stream(degrees).map(n -> Parameters.maxModulusBits2024(n, 128)).toArray());
  }
}
