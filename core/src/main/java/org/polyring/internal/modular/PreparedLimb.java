package org.polyring.internal.modular;

/** A fixed matrix of polynomials modulo f and one q, held in the form that multiplies fastest. */
public interface PreparedLimb<A> {
  /** out = a times the first entry. Out may be a. */
  void multiplyEntry(A a, A out);

  /** out[c] = the sum of vector[r]·entry[r][c], for signed coefficients of size up to the bound. */
  void multiply(long[][] vector, long bound, A[] out);

  /** Writes the coefficients of an entry. */
  void entry(int row, int column, A out);

  /** Overwrites the matrix with zeros. */
  void wipe();
}
