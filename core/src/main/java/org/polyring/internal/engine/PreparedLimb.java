package org.polyring.internal.engine;

/** One limb of a fixed matrix of polynomials. Arguments of type Object are rows of that limb. */
public sealed interface PreparedLimb permits Spectra, PlainMatrix {
  /** Prepares limb i of entries[row][column], in a ring with a polynomial modulus. */
  static PreparedLimb of(Engine<?> engine, int i, Object[][][] entries) {
    QuotientEngine<?> quotient = (QuotientEngine<?>) engine;
    Limb<?> limb = quotient.limbs.get(i);
    return limb.domain instanceof WordDomain domain && limb.f.isConvolution()
        ? new Spectra(domain, limb.f, i, entries)
        : new PlainMatrix<>(quotient, i, entries);
  }

  /** out = a times the first entry. Out may be a. */
  void multiplyEntry(Object a, Object out);

  /** out[c] = the sum of vector[r]·entry[r][c], for signed coefficients of size up to the bound. */
  void multiply(long[][] vector, long bound, Object[] out);

  /** Overwrites the matrix with zeros. */
  void wipe();
}
