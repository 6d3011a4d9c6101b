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
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import org.polyring.Rings.Coefficients;
import org.polyring.ntt.NttPrimes;

/** Every operation against {@link Schoolbook}, in every kind of ring. */
class RingArithmeticTest {
  enum Form {
    NEGACYCLIC,
    CYCLIC,
    SPARSE,
    DENSE,
    NONE
  }

  /** Both sides of the schoolbook crossover, of the first vector size and of the sparse limit. */
  private static final Integer[] DEGREES = {1, 2, 3, 4, 5, 8, 9, 16, 24, 25, 32, 64};

  static final class Trial {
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

    @Override
    public String toString() {
      return ring.toString();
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
      same(oracle.add(y, 1, oracle.multiply(x, w)), a.multiplyAdd(narrow, b.copyTo(out), out));
      same(oracle.add(y, 1, oracle.multiply(x, c)), a.copyTo(out).multiplyAdd(c, b, out));
      same(oracle.multiply(x, x), a.copyTo(out).power(BigInteger.TWO, out));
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
      assertEquals(a.multiplyAdd(narrow, b).toNtt(), u.multiplyAdd(narrow, v));
      assertEquals(a.multiplyAdd(wide, b).toNtt(), u.multiplyAdd(wide, v));
      assertEquals(a.multiplyByMonomial(narrow).toNtt(), u.multiplyByMonomial(narrow));
      assertEquals(a.automorphism(narrow | 1).toNtt(), u.automorphism(narrow | 1));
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

  /** A failure shrinks to a small degree, a small modulus and the plainest f. */
  private static Arbitrary<Trial> trials(Arbitrary<Coefficients> coefficients, Form... forms) {
    return Combinators.combine(
            coefficients, Arbitraries.of(forms), Arbitraries.of(DEGREES), Arbitraries.integers())
        .as((c, form, n, inputs) -> new Trial(c.attr(), c.q(), form, n, new Random(inputs)));
  }

  @Provide
  Arbitrary<Trial> words() {
    return trials(
        Arbitraries.integers()
            .between(1, 65)
            .withDistribution(RandomDistribution.uniform())
            .flatMap(Rings::ofWidth),
        Form.values());
  }

  @Property(tries = 400, seed = "1")
  void everyWidthOfModulus(@ForAll("words") Trial trial) {
    trial.everything();
  }

  @Provide
  Arbitrary<Trial> wide() {
    return trials(
        Arbitraries.of(66, 95, 96, 97, 128, 129, 143, 144, 145, 438, 1000).flatMap(Rings::ofWidth),
        Form.values());
  }

  @Property(tries = 80, seed = "2")
  void wideModuli(@ForAll("wide") Trial trial) {
    trial.everything();
  }

  @Example
  void theWidestModulus() {
    BigInteger q = ONE.shiftLeft(16384).subtract(ONE);
    new Trial(RingAttr.modulo(q), q, Form.NEGACYCLIC, 32, new Random(1)).product();
  }

  @Provide
  Arbitrary<Trial> rns() {
    return Arbitraries.oneOf(
        trials(Rings.nttPrimes().map(Coefficients::rns), Form.NEGACYCLIC, Form.CYCLIC),
        trials(Rings.rns(), Form.values()),
        trials(Rings.rnsWithAWideLimb(), Form.values()));
  }

  @Property(tries = 150, seed = "3")
  void rnsRings(@ForAll("rns") Trial trial) {
    trial.everything();
  }

  @Provide
  Arbitrary<Trial> exact() {
    return trials(
        Arbitraries.just(new Coefficients(RingAttr.of(CoefficientType.integer(32)), ZERO)),
        Form.values());
  }

  @Property(tries = 30, seed = "4")
  void exactIntegers(@ForAll("exact") Trial trial) {
    trial.everything();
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
