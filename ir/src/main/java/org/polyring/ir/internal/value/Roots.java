package org.polyring.ir.internal.value;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;

import java.math.BigInteger;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.polyring.RingAttr;

/** Roots of unity as the dialect uses them, for any modulus. */
public final class Roots {
  private static final int CERTAINTY = 80;

  private Roots() {}

  /** Tells whether the ring's polynomial modulus is x^N + 1. */
  public static boolean isNegacyclic(RingAttr ring) {
    return ring.polynomialModulus()
        .filter(f -> f.degree() > 0 && f.terms().equals(Map.of(0, ONE, f.degree(), ONE)))
        .isPresent();
  }

  /** Tells whether a root's order modulo q is exactly {@code order}, which fits in a word. */
  public static boolean hasOrder(BigInteger root, BigInteger order, BigInteger q) {
    return order.signum() > 0
        && root.modPow(order, q).equals(ONE)
        && isPrimitive(root, order, primeFactors(order), q);
  }

  private static boolean isPrimitive(
      BigInteger root, BigInteger order, Set<BigInteger> primes, BigInteger q) {
    return primes.stream().noneMatch(p -> root.modPow(order.divide(p), q).equals(ONE));
  }

  /** Returns HEIR's default root of order 2N: a power of the smallest generator modulo q. */
  public static BigInteger standard(BigInteger q, int degree) {
    BigInteger units = q.subtract(ONE);
    BigInteger[] split = units.divideAndRemainder(BigInteger.valueOf(2L * degree));
    if (q.bitLength() > Long.SIZE || split[1].signum() != 0 || !q.isProbablePrime(CERTAINTY)) {
      throw new IllegalArgumentException(
          "without a root attribute, the modulus must be a prime of at most 64 bits that is 1 mod %s, but it is %s"
              .formatted(2L * degree, q));
    }
    Set<BigInteger> primes = primeFactors(units);
    BigInteger generator = TWO;
    while (!isPrimitive(generator, units, primes, q)) {
      generator = generator.add(ONE);
    }
    return generator.modPow(split[0], q);
  }

  /** Returns the g with base^g = root, where both have the order 2N, a power of two. */
  public static int logarithm(BigInteger root, BigInteger base, int degree, BigInteger q) {
    int g = 0;
    for (int bit = 1; bit <= degree; bit *= 2) {
      // Raised to N/bit, the two sides keep only the exponent's bits up to this one.
      BigInteger power = BigInteger.valueOf(degree / bit);
      if (!base.modPow(power.multiply(BigInteger.valueOf(g)), q).equals(root.modPow(power, q))) {
        g += bit;
      }
    }
    return g;
  }

  /** Replaces a(x) by its values at psi^(2k+1), for a modulus that the engine's NTT lacks. */
  public static void forward(BigInteger[] a, BigInteger psi, BigInteger q) {
    scale(a, ONE, psi, q);
    cyclic(a, psi.modPow(TWO, q), q);
  }

  /** Undoes {@link #forward} with the same root. The length must be a unit modulo q. */
  public static void inverse(BigInteger[] a, BigInteger psi, BigInteger q) {
    cyclic(a, psi.modPow(TWO.negate(), q), q);
    scale(a, BigInteger.valueOf(a.length).modInverse(q), psi.modInverse(q), q);
  }

  private static void scale(BigInteger[] a, BigInteger first, BigInteger ratio, BigInteger q) {
    BigInteger factor = first;
    for (int i = 0; i < a.length; i++) {
      a[i] = a[i].multiply(factor).mod(q);
      factor = factor.multiply(ratio).mod(q);
    }
  }

  private static void cyclic(BigInteger[] a, BigInteger omega, BigInteger q) {
    int half = a.length / 2;
    if (half == 0) {
      return;
    }
    var even = new BigInteger[half];
    var odd = new BigInteger[half];
    for (int i = 0; i < half; i++) {
      even[i] = a[2 * i];
      odd[i] = a[2 * i + 1];
    }
    BigInteger squared = omega.multiply(omega).mod(q);
    cyclic(even, squared, q);
    cyclic(odd, squared, q);
    scale(odd, ONE, omega, q);
    for (int i = 0; i < half; i++) {
      a[i] = even[i].add(odd[i]).mod(q);
      a[i + half] = even[i].subtract(odd[i]).mod(q);
    }
  }

  private static Set<BigInteger> primeFactors(BigInteger n) {
    var primes = new TreeSet<BigInteger>();
    if (n.isProbablePrime(CERTAINTY)) {
      primes.add(n);
    } else if (!n.equals(ONE)) {
      BigInteger factor = n.testBit(0) ? rho(n) : TWO;
      primes.addAll(primeFactors(factor));
      primes.addAll(primeFactors(n.divide(factor)));
    }
    return primes;
  }

  /** Pollard's rho: a proper factor of an odd composite, in about n^(1/4) steps. */
  private static BigInteger rho(BigInteger n) {
    for (BigInteger c = ONE; ; c = c.add(ONE)) {
      BigInteger slow = TWO;
      BigInteger fast = TWO;
      BigInteger divisor = ONE;
      while (divisor.equals(ONE)) {
        slow = slow.pow(2).add(c).mod(n);
        fast = fast.pow(2).add(c).pow(2).add(c).mod(n);
        divisor = slow.subtract(fast).gcd(n);
      }
      if (!divisor.equals(n)) {
        return divisor;
      }
    }
  }
}
