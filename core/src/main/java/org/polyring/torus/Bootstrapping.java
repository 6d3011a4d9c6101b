package org.polyring.torus;

import java.util.List;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.internal.plan.Words;

/** The two ends of a blind rotation, in x^N + 1 modulo one word. A call takes linear time. */
public final class Bootstrapping {
  private Bootstrapping() {}

  /**
   * The test polynomial v of a lookup table with p entries: the constant term of v * x^-k is {@code
   * table[m]} for the m that brings m * N/p nearest to k, ties going up. So messages are encoded
   * modulo 2p; those from p on give the negated entries.
   *
   * @param table values that are already encoded modulo q; their number divides N
   */
  public static Poly testPolynomial(Ring ring, long... table) {
    requireNegacyclic(ring);
    int degree = ring.degree();
    if (table.length == 0 || degree % table.length != 0) {
      throw new IllegalArgumentException(
          "the table has %d entries; their number must divide the degree %d"
              .formatted(table.length, degree));
    }
    int width = degree / table.length;
    long[] steps = new long[degree];
    for (int i = 0; i < degree; i++) {
      steps[i] = table[i / width];
    }
    return ring.fromLongs(steps).multiplyByMonomial(-(width / 2));
  }

  /** As {@link #extract(List, int, long[])}, into a new vector. */
  public static long[] extract(List<Poly> ciphertext, int index) {
    return extract(ciphertext, index, new long[Math.toIntExact(sampleLength(ciphertext))]);
  }

  /**
   * Extracts the LWE sample of one coefficient, without allocating. The ciphertext is k masks a_j
   * followed by a body b. The first kN entries of {@code out}, multiplied with the coefficients of
   * the keys s_j laid end to end, give coefficient {@code index} of the sum of a_j * s_j. The last
   * entry is that coefficient of b.
   *
   * @param out of length kN + 1; it is returned
   */
  public static long[] extract(List<Poly> ciphertext, int index, long[] out) {
    Torus.requireLength("out", out, sampleLength(ciphertext));
    Ring ring = ciphertext.get(0).ring();
    int degree = ring.degree();
    if (index < 0 || index >= degree) {
      throw new IllegalArgumentException(
          "index is %d; it must be from 0 to %d".formatted(index, degree - 1));
    }
    long q = Words.largestResidue(ring) + 1;
    int masks = ciphertext.size() - 1;
    for (int j = 0; j < masks; j++) {
      long[] mask = ciphertext.get(j).array(0);
      for (int i = 0; i <= index; i++) {
        out[j * degree + i] = mask[index - i];
      }
      for (int i = index + 1; i < degree; i++) {
        long x = mask[degree + index - i];
        // The mask keeps the negation of zero at zero.
        out[j * degree + i] = (q - x) & ((x | -x) >> 63);
      }
    }
    out[masks * degree] = ciphertext.get(masks).array(0)[index];
    return out;
  }

  private static long sampleLength(List<Poly> ciphertext) {
    if (ciphertext.isEmpty()) {
      throw new IllegalArgumentException("the ciphertext is empty; it needs its masks and a body");
    }
    Ring ring = ciphertext.get(0).ring();
    requireNegacyclic(ring);
    for (int j = 1; j < ciphertext.size(); j++) {
      ring.require(ciphertext.get(j).ring(), "a part of the ciphertext");
    }
    return (ciphertext.size() - 1L) * ring.degree() + 1;
  }

  private static void requireNegacyclic(Ring ring) {
    if (!ring.isNegacyclic()) {
      throw new IllegalArgumentException("a ring modulo x^N + 1 is needed, but this is " + ring);
    }
  }
}
