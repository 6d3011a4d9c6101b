package org.polyring.ir;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The dialect's meaning in Z_q[x]/(x^N + 1), from its definitions and with no shared code. */
record NaiveRing(int degree, List<BigInteger> moduli) {
  interface Entry {
    BigInteger at(int limb, int i);
  }

  /** A polynomial's entries, by index and then by limb, as JSON has them. */
  record Entries(List<List<BigInteger>> rows) implements Entry {
    @Override
    public BigInteger at(int limb, int i) {
      return rows.get(i).get(limb);
    }
  }

  Entries of(Entry entry) {
    return new Entries(IntStream.range(0, degree)
        .mapToObj(i -> IntStream.range(0, moduli.size())
            .mapToObj(limb -> entry.at(limb, i).mod(moduli.get(limb)))
            .toList())
        .toList());
  }

  private Entries sum(IntFunction<Entry> term) {
    return of((limb, i) -> IntStream.range(0, degree)
        .mapToObj(j -> term.apply(j).at(limb, i))
        .reduce(ZERO, BigInteger::add));
  }

  Entries add(Entries a, Entries b) {
    return of((limb, i) -> a.at(limb, i).add(b.at(limb, i)));
  }

  Entries subtract(Entries a, Entries b) {
    return of((limb, i) -> a.at(limb, i).subtract(b.at(limb, i)));
  }

  Entries pointwise(Entries a, Entries b) {
    return of((limb, i) -> a.at(limb, i).multiply(b.at(limb, i)));
  }

  Entries multiply(Entries a, Entries b) {
    return sum(j -> (limb, i) -> a.at(limb, j).multiply(shifted(b, j, limb, i)));
  }

  Entries shift(Entries a, int power) {
    return of((limb, i) -> shifted(a, power, limb, i));
  }

  private BigInteger shifted(Entries a, int power, int limb, int i) {
    int from = Math.floorMod(i - power, 2 * degree);
    return from < degree ? a.at(limb, from) : a.at(limb, from - degree).negate();
  }

  Entries ntt(Entries a, List<BigInteger> roots) {
    return sum(j -> (limb, k) -> a.at(limb, j).multiply(power(roots, limb, (2 * k + 1) * j)));
  }

  /** Takes the inverse roots, as HEIR does. */
  Entries intt(Entries values, List<BigInteger> roots) {
    return sum(k -> (limb, j) -> values
        .at(limb, k)
        .multiply(power(roots, limb, (2 * k + 1) * j))
        .multiply(BigInteger.valueOf(degree).modInverse(moduli.get(limb))));
  }

  private BigInteger power(List<BigInteger> roots, int limb, int exponent) {
    return roots.get(limb).modPow(BigInteger.valueOf(exponent), moduli.get(limb));
  }

  /** Returns the centred residues of one limb, in every limb. */
  Entries extend(Entries a, int from) {
    BigInteger q = moduli.get(from);
    return of((limb, i) -> a.at(from, i).add(q.shiftRight(1)).mod(q).subtract(q.shiftRight(1)));
  }

  /** Returns roots of order 2N, raised to an odd power, if the moduli are primes that have them. */
  List<BigInteger> roots(int odd) {
    return moduli.stream()
        .map(q -> IntStream.range(2, 200)
            .mapToObj(
                g -> BigInteger.valueOf(g).modPow(q.divide(BigInteger.valueOf(2L * degree)), q))
            .filter(root -> root.modPow(BigInteger.valueOf(degree), q).equals(q.subtract(ONE)))
            .findFirst()
            .orElseThrow()
            .modPow(BigInteger.valueOf(odd), q))
        .toList();
  }
}
