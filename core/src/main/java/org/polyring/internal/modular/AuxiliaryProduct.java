package org.polyring.internal.modular;

import java.math.BigInteger;
import java.util.Arrays;
import org.polyring.ntt.Modulus;
import org.polyring.ntt.internal.Reducer;
import org.polyring.ntt.internal.Scratch;
import org.polyring.ntt.internal.elementwise.Elementwise;
import org.polyring.ntt.internal.transform.Transform;

/**
 * The product of words modulo any q: the exact integer product over auxiliary primes, reduced. A q
 * that has all the roots is its own only prime.
 */
final class AuxiliaryProduct implements Convolution<long[]> {
  final long[] primes;
  final boolean direct;
  final Elementwise[] moduli;
  final Transform[] transforms;
  private final WordDomain domain;
  private final MixedRadix radix;
  private final WordDomain.Recombination recombination;

  AuxiliaryProduct(WordDomain domain, int size, boolean cyclic, int count) {
    this.domain = domain;
    direct = domain.missingRoots(size, cyclic) == 1;
    primes = direct ? new long[] {domain.modulus().longValue()} : AuxiliaryPrimes.first(count);
    moduli = Arrays.stream(primes)
        .mapToObj(p -> new Elementwise(new Reducer(p)))
        .toArray(Elementwise[]::new);
    transforms = Arrays.stream(primes)
        .mapToObj(p -> WordDomain.transform(size, p, cyclic, 1))
        .toArray(Transform[]::new);
    radix = new MixedRadix(Arrays.stream(primes).mapToObj(Modulus::of).toArray(Modulus[]::new));
    recombination = domain.recombination(radix);
  }

  /** The primes needed to sum so many products of a centred residue and a bounded integer. */
  static int primesFor(WordDomain domain, long terms, BigInteger bound) {
    BigInteger half = domain.modulus().shiftRight(1);
    return AuxiliaryPrimes.countFor(half.multiply(bound).multiply(BigInteger.valueOf(terms)));
  }

  @Override
  public void multiply(long[] a, long[] b, long[] out) {
    int n = out.length;
    try (Scratch scratch = Scratch.open()) {
      long[] left = scratch.row(n), right = scratch.row(n);
      long[][] residues = scratch.rows(moduli.length, n);
      domain.center(a, left);
      domain.center(b, right);
      for (int i = 0; i < moduli.length; i++) {
        transforms[i].multiply(left, right, domain.centeredBound(), residues[i]);
      }
      recombine(residues, out);
    }
  }

  /**
   * Writes the signed integers behind the evaluations, modulo q. Their residues go into rows that
   * may be their own.
   */
  void interpolate(long[][] evaluations, long[][] residues, long[] out) {
    for (int i = 0; i < primes.length; i++) {
      transforms[i].inverse(evaluations[i], direct ? out : residues[i]);
    }
    if (!direct) {
      recombine(residues, out);
    }
  }

  private void recombine(long[][] residues, long[] out) {
    radix.digits(residues, residues, out.length);
    recombination.apply(residues, out, out.length);
  }
}
