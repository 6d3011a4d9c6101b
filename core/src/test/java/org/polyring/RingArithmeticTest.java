package org.polyring;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.polyring.ntt.NttPrimes;

/** Every operation against {@link Schoolbook}, in every kind of ring. */
class RingArithmeticTest {
  private enum Form {
    NEGACYCLIC,
    CYCLIC,
    SPARSE,
    DENSE,
    NONE
  }

  /** Both sides of the schoolbook crossover, of the first vector size and of the sparse limit. */
  private static final int[] DEGREES = {1, 2, 3, 4, 5, 8, 9, 16, 24, 25, 32, 64};

  private static final class Trial {
    final Random random;
    final Ring ring;
    final Schoolbook oracle;
    final Form form;
    final int n;

    Trial(RingAttr coefficients, BigInteger q, Form form, int n, Random random) {
      this.random = random;
      this.form = form;
      this.n = n;
      BigInteger[] f = Schoolbook.zeros(form == Form.NONE ? 0 : n + 1);
      for (int i = 0; i < f.length; i++) {
        boolean set = form == Form.DENSE || (form == Form.SPARSE && random.nextInt(n) < 3);
        f[i] = set ? new BigInteger(q.bitLength() + 2, random).subtract(ONE).setBit(0) : ZERO;
      }
      if (form != Form.NONE) {
        f[n] = form == Form.DENSE ? q.multiply(BigInteger.TWO).subtract(ONE) : ONE;
        f[0] = form == Form.NEGACYCLIC ? ONE : form == Form.CYCLIC ? ONE.negate() : f[0];
      }
      TreeMap<Integer, BigInteger> terms = new TreeMap<>();
      Arrays.stream(f).forEach(c -> terms.put(terms.size(), c));
      ring = Ring.of(
          form == Form.NONE
              ? coefficients
              : coefficients.withPolynomialModulus(IntPolynomial.of(terms)),
          Ring.Overflow.WIDEN);
      oracle = new Schoolbook(q, f);
    }

    /** Random, or all one of the values that make the plain or the centred sums largest. */
    BigInteger[] input(int length) {
      BigInteger q = oracle.q().signum() == 0 ? ONE.shiftLeft(70) : oracle.q();
      BigInteger[] edges = {q.subtract(ONE), q.shiftRight(1), q.shiftRight(1).add(ONE), ONE.negate()
      };
      int kind = random.nextInt(7);
      BigInteger[] a = new BigInteger[length];
      Arrays.setAll(
          a, i -> kind < 4 ? edges[kind] : new BigInteger(q.bitLength() + 3, random).subtract(q));
      return a;
    }

    void same(BigInteger[] expected, Poly actual) {
      assertArrayEquals(expected, actual.toBigIntegers(), ring::explain);
    }

    void product() {
      BigInteger[] x = input(n), y = input(n);
      Poly a = ring.fromBigIntegers(x), b = ring.fromBigIntegers(y);
      BigInteger[] product = oracle.multiply(x, y);
      same(product, a.multiply(b));
      if (form != Form.NONE) {
        same(product, a.multiply(b.prepare()));
      }
      same(product, a.multiply(b, random.nextBoolean() ? a : b));
    }

    void everything() {
      product();
      BigInteger[] wide = input(random.nextInt(3 * n + 2)),
          x = oracle.reduce(wide),
          y = oracle.reduce(input(n));
      Poly a = ring.fromBigIntegers(wide), b = ring.fromBigIntegers(y), out = b.copy();
      long narrow = random.nextLong();
      BigInteger c = input(1)[0], w = BigInteger.valueOf(narrow);
      BigInteger[] product = oracle.multiply(x, y);
      same(x, a);
      same(oracle.reduce(w, ONE, ONE.negate()), ring.fromLongs(narrow, 1, -1));
      same(oracle.add(x, 1, y), a.add(b));
      same(oracle.add(x, -1, y), a.subtract(out, out));
      same(oracle.multiply(x, ONE.negate()), a.negate());
      same(oracle.multiply(x, c), a.multiply(c));
      same(oracle.multiply(x, w), a.multiply(narrow));
      same(oracle.add(x, 1, c), a.add(c));
      same(oracle.add(x, 1, w), a.add(narrow));
      same(oracle.add(y, 1, product), a.multiplyAdd(b, b.copyTo(out), out));
      same(oracle.add(y, -1, product), a.multiplySubtract(b, b));
      same(oracle.reduce(ONE), a.power(0));
      same(oracle.multiply(oracle.multiply(x, x), x), a.copyTo(out).power(3, out));
      int k = random.nextInt(3 * n + 1);
      same(oracle.spread(x, 1, k), a.copyTo(out).multiplyByMonomial(k, out));
      if (ring.basis.invertsX()) {
        assertEquals(a, out.multiplyByMonomial(-k));
      }
      same(
          oracle.add(oracle.spread(x, 1, k), -1, x),
          a.copyTo(out).multiplyByMonomialMinusOne(k, out));
      assertEquals(oracle.evaluate(x, c), a.evaluate(c));
      int top =
          IntStream.range(0, x.length).filter(i -> x[i].signum() != 0).max().orElse(-1);
      assertEquals(new Poly.Term(Math.max(0, top), top < 0 ? ZERO : x[top]), a.leadingTerm());
      assertEquals(a, ring.fromBigIntegers(a.toCenteredBigIntegers()));
      assertEquals(a, ring.fromPolynomial(a.toPolynomial()));
      if (form == Form.NEGACYCLIC || form == Form.CYCLIC) {
        same(oracle.spread(x, 7, 0), a.copyTo(out).automorphism(7 - 2L * n, out));
      }
      if (ring.hasNtt()) {
        evaluations(a, b, narrow, c);
      }
      if (form != Form.NONE) {
        externalProduct(a, b);
      }
      same(x, a);
    }

    /** The NTT form against the coefficient form, which the oracle has checked. */
    void evaluations(Poly a, Poly b, long narrow, BigInteger wide) {
      NttPoly u = a.toNtt(), v = b.toNtt(), out = u.copy();
      assertEquals(a.multiply(b).add(a).toNtt(), u.multiplyAdd(v, u));
      assertEquals(a.subtract(a.multiply(b)), u.multiplySubtract(v, u).toCoefficients());
      assertEquals(
          a.add(narrow).add(wide).negate().toNtt(), u.add(narrow).add(wide).negate());
      assertEquals(
          a.multiply(narrow).subtract(b.multiply(wide)).toNtt(),
          u.multiply(narrow).subtract(v.multiply(wide)));
      assertEquals(a.automorphism(-3).toNtt(), out.automorphism(-3, out));
      assertEquals(u.multiply(v), NttPoly.innerProduct(List.of(u), List.of(v)));
      assertEquals(
          out.multiply(v).add(v.multiply(u)),
          NttPoly.innerProduct(List.of(out, v), List.of(v, u), out));
    }

    void externalProduct(Poly a, Poly b) {
      long bound = Long.MAX_VALUE >> random.nextInt(63);
      Digits digits = Digits.of(ring, 2, bound);
      Arrays.fill(digits.array(0), bound);
      Arrays.setAll(digits.array(1), j -> random.nextLong(-bound, bound));
      List<Poly> out = List.of(a.copy(), b.copy());
      assertSame(
          out, PreparedMatrix.of(List.of(List.of(a, b), List.of(b, b))).multiply(digits, out));
      Poly second = digits.get(1).multiply(b);
      assertEquals(
          List.of(digits.get(0).multiplyAdd(a, second), digits.get(0).multiplyAdd(b, second)),
          out,
          ring::explain);
    }
  }

  private static Trial anyShape(RingAttr coefficients, BigInteger q, Random random) {
    Form form = Form.values()[random.nextInt(Form.values().length)];
    return new Trial(coefficients, q, form, DEGREES[random.nextInt(DEGREES.length)], random);
  }

  @Property(tries = 2, seed = "1")
  void everyWidthOfModulus(@ForAll long seed) {
    Random random = new Random(seed);
    for (int bits = 1; bits <= 65; bits++) {
      BigInteger low = ONE.shiftLeft(bits - 1);
      for (BigInteger q :
          List.of(low, low.shiftLeft(1).subtract(ONE), new BigInteger(bits - 1, random).add(low))) {
        anyShape(RingAttr.modulo(q), q, random).everything();
      }
    }
  }

  @Property(tries = 3, seed = "2")
  void wideModuli(@ForAll long seed) {
    Random random = new Random(seed);
    for (int bits : new int[] {66, 95, 96, 97, 128, 143, 144, 438, 1000}) {
      BigInteger top = ONE.shiftLeft(bits);
      for (BigInteger q :
          List.of(top, top.subtract(ONE), new BigInteger(bits, random).setBit(bits - 1))) {
        anyShape(RingAttr.modulo(q), q, random).everything();
      }
    }
  }

  @Example
  void theWidestModulus() {
    BigInteger q = ONE.shiftLeft(16384).subtract(ONE);
    new Trial(RingAttr.modulo(q), q, Form.NEGACYCLIC, 32, new Random(1)).product();
  }

  @Property(tries = 40, seed = "3")
  void rnsRings(@ForAll long seed) {
    Random random = new Random(seed);
    long[] moduli = random
        .ints(20, 64)
        .distinct()
        .limit(1 + random.nextInt(4))
        .mapToLong(bits -> NttPrimes.find(64, bits, 1)[0])
        .toArray();
    moduli[0] = new long[] {moduli[0], moduli[0], 1 << 20, 15}[random.nextInt(4)];
    BigInteger q =
        Arrays.stream(moduli).mapToObj(BigInteger::valueOf).reduce(ONE, BigInteger::multiply);
    anyShape(RingAttr.rns(Arrays.stream(moduli).mapToObj(BigInteger::valueOf).toList()), q, random)
        .everything();
    new Trial(
            RingAttr.rns(Arrays.stream(moduli).mapToObj(BigInteger::valueOf).toList()),
            q,
            random.nextBoolean() ? Form.CYCLIC : Form.NEGACYCLIC,
            1 << random.nextInt(7),
            random)
        .everything();
  }

  @Property(tries = 10, seed = "7")
  void rnsRingsWithAWideLimb(@ForAll long seed) {
    Random random = new Random(seed);
    BigInteger wide = BigInteger.probablePrime(random.nextBoolean() ? 64 : 90, random);
    RingAttr attr = RingAttr.parse(
        "<coefficientType=!rns.rns<!mod_arith.int<97 : i128>, !mod_arith.int<%d : i128>>>"
            .formatted(wide));
    anyShape(attr, wide.multiply(BigInteger.valueOf(97)), random).everything();
  }

  @Property(tries = 30, seed = "4")
  void exactIntegers(@ForAll long seed) {
    anyShape(RingAttr.of(CoefficientType.integer(32)), ZERO, new Random(seed)).everything();
  }

  /** The worst inputs at the last modulus that so many auxiliary primes serve, and at the next. */
  @Example
  void bothSidesOfEachCountOfPrimes() {
    Random random = new Random(5);
    BigInteger product = ONE;
    for (long prime : NttPrimes.find(1 << 20, 50, 2)) {
      product = product.multiply(BigInteger.valueOf(prime));
      BigInteger half = product.shiftRight(6).sqrt();
      for (int extra = -2; extra <= 4; extra++) {
        BigInteger q = half.shiftLeft(1).add(BigInteger.valueOf(extra));
        for (int repeat = 0; repeat < 20; repeat++) {
          new Trial(
                  RingAttr.modulo(q),
                  q,
                  repeat % 2 == 0 ? Form.CYCLIC : Form.NEGACYCLIC,
                  32,
                  random)
              .product();
        }
      }
    }
  }

  @Example
  void primesWithRootsForPartOfTheDepth() {
    Random random = new Random(6);
    for (int bits : new int[] {14, 30, 50, 60, 63}) {
      for (int missing = 2; missing <= 16; missing *= 2) {
        int order = 512 / missing;
        BigInteger q = BigInteger.valueOf(Arrays.stream(NttPrimes.find(order / 2, bits, 5))
            .filter(p -> p % (2L * order) != 1)
            .findFirst()
            .orElseThrow());
        Trial trial = new Trial(RingAttr.modulo(q), q, Form.NEGACYCLIC, 256, random);
        trial.product();
        new Trial(RingAttr.modulo(q), q, Form.CYCLIC, 256, random).product();
        boolean incomplete = missing == 2 || (missing <= 8 && (bits == 30 || bits == 50));
        assertTrue(
            trial.ring.explain().contains(incomplete ? "incomplete NTT" : "auxiliary"),
            trial.ring::explain);
      }
    }
  }
}
