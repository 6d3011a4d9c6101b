package org.polyring.ntt;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.function.Executable;

class NttPlanTest {
  /** The widths on both sides of each change of kernel. */
  private static final int[] THRESHOLDS = {50, 51, 60, 61, 62, 63};

  /** Two polynomials, and the places at which the oracle checks what comes of them. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Case(long q, boolean cyclic, long[] a, long[] b, long[] places) {
    @Override
    public String toString() {
      return Arrays.deepToString(new long[][] {a, b, places}) + " modulo " + q + ", cyclic: "
          + cyclic;
    }
  }

  @Provide
  Arbitrary<Case> cases() {
    return Generators.between(2, 63)
        .flatMap(bits -> Generators.between(0, Math.max(0, Math.min(8, bits - 6)))
            .flatMap(stages -> cases(1 << stages, bits.intValue())));
  }

  private static Arbitrary<Case> cases(int n, int bits) {
    long q = NttPrimes.find(n, bits, 1)[0];
    Arbitrary<long[]> residues = Generators.residues(q, n);
    return Combinators.combine(
            Arbitraries.of(false, true),
            residues,
            residues,
            Generators.array(Generators.between(0, n - 1), 3))
        .as((cyclic, a, b, places) -> new Case(q, cyclic, a, b, places));
  }

  private static void check(int n, long q, Random random) {
    long[] a = Oracle.residues(random, n, q), b = Oracle.residues(random, n, q);
    check(new Case(q, random.nextBoolean(), a, b, random.longs(3, 0, n).toArray()));
  }

  /** Checks a sample against the oracle, and the rest through a second way to the product. */
  private static void check(Case given) {
    long q = given.q;
    boolean cyclic = given.cyclic;
    long[] a = given.a, b = given.b.clone();
    int n = a.length;
    NttPlan plan = cyclic ? NttPlan.cyclic(n, q) : NttPlan.of(n, q);
    long[] product = a.clone(), left = a.clone(), right = new long[n];
    plan.multiply(product, b, product);
    plan.forward(left);
    plan.forward(b, right);
    for (long place : given.places) {
      int k = (int) place;
      long reversed = (Integer.toUnsignedLong(Integer.reverse(k)) * n) >>> 32;
      assertEquals(Oracle.coefficient(a, b, k, cyclic, q), product[k], plan::toString);
      assertEquals(
          Oracle.evaluate(a, plan.root(), cyclic ? reversed : 2 * reversed + 1, q),
          left[k],
          plan::toString);
    }
    Modulus.of(q).multiply(left, right, left);
    plan.inverse(left, right);
    assertArrayEquals(product, right, plan::toString);
    plan.multiply(a, b, b);
    assertArrayEquals(product, b, plan::toString);
  }

  @Property(tries = 120, seed = "1", edgeCases = EdgeCasesMode.NONE)
  void everyWidth(@ForAll("cases") Case given) {
    check(given);
  }

  @Example
  void everyScheduleBesideEveryThreshold() {
    Random random = new Random(2);
    for (int n = 1; n <= 1 << 14; n *= 2) {
      for (int bits : THRESHOLDS) {
        check(n, NttPrimes.find(n, bits, 4)[random.nextInt(4)], random);
      }
    }
  }

  @Example
  void manyPrimesUnderEachThreshold() {
    Random random = new Random(3);
    for (int bits : THRESHOLDS) {
      for (long q : NttPrimes.find(256, bits, 30)) {
        check(256, q, random);
      }
    }
  }

  @Example
  void allLargestResidues() {
    long[] primes = {
      1073741441,
      2147483489,
      4294966769L,
      1125899906842273L,
      2251799813684753L,
      2305843009213693921L,
      4611686018427387761L,
      9223372036854775073L
    };
    for (long q : primes) {
      long[] a = new long[8];
      Arrays.fill(a, q - 1);
      NttPlan.of(8, q).multiply(a, a, a);
      Modulus.of(q).center(a, a);
      assertArrayEquals(new long[] {-6, -4, -2, 0, 2, 4, 6, 8}, a);
    }
  }

  @Example
  void theRootFixesTheOrder() {
    long[] out = new long[4];
    NttPlan.of(4, 17).forward(new long[] {1, 2, 3, 4}, out);
    assertArrayEquals(new long[] {15, 11, 13, 16}, out);
    NttPlan.of(4, 17, 9).forward(new long[] {1, 2, 3, 4}, out);
    assertArrayEquals(new long[] {16, 13, 11, 15}, out);
    assertEquals(
        1775694425901431138L,
        NttPlan.of(8, 2305843009213693921L, 1775694425901431138L).root());
  }

  @Example
  void primalityAgreesWithBigInteger() {
    Random random = new Random(4);
    for (int i = -5; i < 4000; i++) {
      long n = i < 2000 ? i : random.nextLong() >>> (1 + i % 40) | 1;
      assertEquals(n > 0 && Oracle.big(n).isProbablePrime(64), NttPrimes.isPrime(n), "" + n);
    }
    // Strong pseudoprimes to the first four and the first eleven prime bases.
    assertFalse(NttPrimes.isPrime(3215031751L) || NttPrimes.isPrime(3825123056546413051L));
    assertArrayEquals(new long[] {114689, 65537}, NttPrimes.find(4096, 17, 2));
  }

  @Example
  void primesMeetBothCongruencesAndSkipExclusions() {
    for (long t : new long[] {1, 7, 12, 32, 192}) {
      long[] all = LongStream.iterate((1 << 18) - 1, q -> q >= 1 << 17, q -> q - 1)
          .filter(q -> q % 32 == 1 && (q - 1) % t == 0 && Oracle.big(q).isProbablePrime(40))
          .limit(4)
          .toArray();
      assertArrayEquals(new long[] {all[0], all[2], all[3]}, NttPrimes.find(16, 18, 3, t, all[1]));
    }
  }

  @Example
  void rootsAreTheResiduesOfExactlyTheOrder() {
    assertArrayEquals(
        new long[] {2, 8, 9, 15},
        LongStream.range(-20, 40).filter(root -> NttPrimes.isRoot(8, 17, root)).toArray());
    assertRefused("power of two", () -> NttPrimes.isRoot(3, 13, 3));
    assertRefused("not prime", () -> NttPrimes.isRoot(2, 15, 14));
  }

  @Example
  void refusalsNameTheCause() {
    long q = 2305843009213693921L;
    assertRefused("only 65537 and 114689 exist", () -> NttPrimes.find(4096, 17, 3));
    assertRefused("there are none", () -> NttPrimes.find(4096, 14, 1));
    assertRefused("there are none", () -> NttPrimes.find(4096, 63, 1, Long.MAX_VALUE));
    assertRefused("excluded, but only 65537", () -> NttPrimes.find(4096, 17, 2, 1, 114689));
    assertRefused("must be positive", () -> NttPrimes.find(4096, 17, 1, 0));
    assertRefused("from 2 to 63", () -> NttPrimes.find(4096, 64, 1));
    assertRefused("power of two", () -> NttPlan.of(12, 97));
    assertRefused("power of two", () -> NttPlan.of(1 << 21, q));
    assertRefused("not prime", () -> NttPlan.of(4, 33));
    assertRefused("order 512", () -> NttPlan.of(256, 3329));
    assertRefused("order exactly 16", () -> NttPlan.of(8, q, q - 1));
    assertRefused("order exactly 16", () -> NttPlan.of(8, q, 1));
    assertRefused("power of two", () -> NttPrimes.find(12, 30, 1));
    assertRefused("from 0 to 65536", () -> NttPrimes.find(4, 30, -1));
    assertRefused("only 65537 exists", () -> NttPrimes.find(32768, 17, 2));
    assertRefused("there are only 23;", () -> NttPrimes.find(1, 8, 24));
    assertRefused("is 257 mod 512", () -> NttPrimes.smallestRoot(512, 3329));
  }

  @Example
  void everyArrayHasTheDegreeAsItsLength() {
    NttPlan plan = NttPlan.of(4, 17);
    long[] right = new long[4], wrong = new long[8];
    assertRefused("a has 8 entries, but must have 4", () -> plan.forward(wrong, right));
    assertRefused("out has 8", () -> plan.forward(right, wrong));
    assertRefused("a has 8", () -> plan.inverse(wrong, right));
    assertRefused("out has 8", () -> plan.inverse(right, wrong));
    assertRefused("a has 8", () -> plan.multiply(wrong, right, right));
    assertRefused("b has 8", () -> plan.multiply(right, wrong, right));
    assertRefused("out has 8", () -> plan.multiply(right, right, wrong));
  }

  @Example
  void aPlanSaysWhatItIs() {
    NttPlan plan = NttPlan.of(4, 17);
    assertEquals(4, plan.degree());
    assertEquals(17, plan.modulus());
    assertEquals("NttPlan[x^4 + 1, q=17, root=2]", plan.toString());
  }

  @Example
  void theLimitsThemselvesAreAllowed() {
    assertEquals(0, NttPrimes.find(4, 30, 0).length);
    long q = NttPrimes.find(1 << 20, 50, 1, 1 << 22)[0];
    assertFalse(NttPrimes.isRoot(1 << 22, q, 1));
  }

  private static void assertRefused(String cause, Executable call) {
    String message = assertThrows(IllegalArgumentException.class, call).getMessage();
    assertTrue(message.contains(cause), message);
  }
}
