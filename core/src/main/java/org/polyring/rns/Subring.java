package org.polyring.rns;

import java.util.Arrays;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.internal.Internals;

/**
 * A negacyclic ring of degree n inside one of degree k*n, as the polynomials in X^k. Both directions
 * only move coefficients.
 *
 * <p>Immutable and thread-safe.
 */
public final class Subring {
  private final Ring small;
  private final Ring large;
  private final int stride;

  private Subring(Ring small, Ring large) {
    this.small = small;
    this.large = large;
    this.stride = large.degree() / small.degree();
  }

  /**
   * Plans the maps between two negacyclic rings with the same limbs, or the same modulus of at most
   * one word. The degree of {@code small} must divide that of {@code large}.
   */
  public static Subring of(Ring small, Ring large) {
    requireNegacyclicWords(small);
    requireNegacyclicWords(large);
    if (large.degree() % small.degree() != 0) {
      throw new IllegalArgumentException(
          "the small ring's degree %d must divide the large ring's degree %d"
              .formatted(small.degree(), large.degree()));
    }
    if (!small.modulus().equals(large.modulus())
        || (small.limbCount() + large.limbCount() > 2
            && !Arrays.equals(small.limbModuli(), large.limbModuli()))) {
      throw new IllegalArgumentException(
          "%s and %s must have the same limbs; change them first with BasisExtension"
              .formatted(small, large));
    }
    return new Subring(small, large);
  }

  /** The ring of degree n, which {@code project} maps to. */
  public Ring smallRing() {
    return small;
  }

  /** The ring of degree k*n, which {@code embed} maps to. */
  public Ring largeRing() {
    return large;
  }

  /** Returns x(X^k) in the large ring. This map keeps sums and products. */
  public Poly embed(Poly x) {
    return embed(x, large.zero());
  }

  /** Writes x(X^k) into {@code out} and returns that. */
  public Poly embed(Poly x, Poly out) {
    long[][] rows = Rows.of(x, small, "x");
    long[][] result = Rows.of(out, large, "out");
    for (int j = 0; j < rows.length; j++) {
      for (int i = 0; i < rows[j].length; i++) {
        result[j][i * stride] = rows[j][i];
        Arrays.fill(result[j], i * stride + 1, (i + 1) * stride, 0);
      }
    }
    return out;
  }

  /** Returns the coefficients of {@code x} at multiples of k, in the small ring. Undoes embed. */
  public Poly project(Poly x) {
    return project(x, small.zero());
  }

  /** Writes the coefficients of {@code x} at multiples of k into {@code out} and returns that. */
  public Poly project(Poly x, Poly out) {
    long[][] rows = Rows.of(x, large, "x");
    long[][] result = Rows.of(out, small, "out");
    for (int j = 0; j < rows.length; j++) {
      for (int i = 0; i < result[j].length; i++) {
        result[j][i] = rows[j][i * stride];
      }
    }
    return out;
  }

  private static void requireNegacyclicWords(Ring ring) {
    Bases.requireFinite(ring);
    if (!ring.isNegacyclic() || !Internals.hasWords(ring)) {
      throw new IllegalArgumentException(
          "the ring must be modulo X^N + 1 and have word-size limbs, but is " + ring);
    }
  }
}
