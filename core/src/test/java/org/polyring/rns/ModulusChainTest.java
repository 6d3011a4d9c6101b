package org.polyring.rns;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.rns.Oracle.assertRefused;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;
import org.polyring.Ring;
import org.polyring.ntt.NttPrimes;

class ModulusChainTest {
  @Test
  void theScaleDoesNotDriftInTwentySquarings() {
    ModulusChain chain =
        ModulusChain.builder(1 << 15).below(50, 1).around(40, 20).special(50, 3).build();
    long[] primes = chain.ring(21).limbModuli();
    double scale = 0x1p40;
    for (int level = 20; level > 0; level--) {
      scale = scale * scale / (double) primes[level];
      assertEquals(1, scale / 0x1p40, 1e-4);
    }
    assertTrue(Arrays.stream(primes, 1, 21).anyMatch(q -> q > 1L << 40));
    assertTrue(Arrays.stream(primes).anyMatch(q -> q < 1L << 40));
    assertEquals(7, chain.keySwitch(21).digitCount());
  }

  @Test
  void noPrimeIsChosenTwice() {
    long[] largest = NttPrimes.find(32, 30, 5);
    ModulusChain.Builder builder =
        ModulusChain.builder(32).below(30, 2).primes(largest[1]).special(30, 2).limbsPerDigit(1);
    builder.build();
    ModulusChain chain = builder.build();
    assertArrayEquals(new long[] {largest[0], largest[2]}, chain.special().limbModuli());
    assertArrayEquals(
        new long[] {largest[3], largest[4], largest[1]}, chain.ring(3).limbModuli());
    assertEquals(3, chain.keySwitch(3).digitCount());
  }

  @Test
  void eachLevelIsMadeOnceAndKeepsItsVariant() {
    Executor executor = Runnable::run;
    ModulusChain chain = ModulusChain.of(Oracle.ring(40, 41, 42), Oracle.ring(50), 1)
        .preserving(Oracle.modulo(257))
        .withExecutor(executor);
    assertSame(chain.keySwitch(2), chain.keySwitch(2));
    assertEquals(chain.ring(2), chain.keySwitch(2).outputRing());
    assertEquals(chain.ring(2), chain.rescale(3).outputRing());
    assertEquals(BigInteger.valueOf(257), chain.rescale(2).plaintextModulus());
    assertEquals(
        BigInteger.valueOf(257), chain.keySwitch(2).modDownAndRescale().plaintextModulus());
    assertSame(executor, chain.ring(1).executor().orElseThrow());
    assertRefused("from 1 to the chain's 3", () -> chain.ring(4));
    assertRefused("one must stay", () -> chain.rescale(1));
  }

  @Test
  void whatCannotBeBuiltSaysWhy() {
    assertRefused(
        "too few primes near 2^18",
        () -> ModulusChain.builder(1 << 15).around(18, 9).special(50, 1).build());
    assertRefused("special", () -> ModulusChain.builder(32).below(30, 1).build());
    assertRefused("power of two", () -> ModulusChain.builder(33));
    assertRefused("no negacyclic NTT", () -> ModulusChain.of(Ring.rns(32, 15), Oracle.ring(50), 1));
  }
}
