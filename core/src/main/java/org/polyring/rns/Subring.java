package org.polyring.rns;

import java.util.Arrays;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.internal.Lazy;
import org.polyring.internal.limb.NttOps;
import org.polyring.internal.limb.Workers;
import org.polyring.internal.plan.Operands;
import org.polyring.internal.plan.Words;
import org.polyring.ntt.internal.Scratch;

/**
 * A negacyclic ring of degree n inside one of degree k*n, as the polynomials in X^k. Both directions
 * only move coefficients; in NTT form they cost a transform per limb of each ring.
 *
 * <p>Immutable and thread-safe.
 */
public final class Subring {
  private final Ring small;
  private final Ring large;
  private final int stride;
  private final Workers workers;
  private final Lazy<NttOps> smallNtt;
  private final Lazy<NttOps> largeNtt;

  private Subring(Ring small, Ring large) {
    this.small = small;
    this.large = large;
    this.stride = large.degree() / small.degree();
    this.workers = Words.workers(large, small);
    this.smallNtt = new Lazy<>(() -> new NttOps(Words.basis(small), workers));
    this.largeNtt = new Lazy<>(() -> new NttOps(Words.basis(large), workers));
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
    try (Scratch scratch = Scratch.open()) {
      spread(Operands.rows(x, small, "x", scratch), Operands.rows(out, large, "out", scratch));
    }
    return out;
  }

  /** As {@link #embed(Poly)}, in NTT form. */
  public NttPoly embed(NttPoly x) {
    return embed(x, large.zeroNtt());
  }

  /** As {@link #embed(Poly, Poly)}, in NTT form. */
  public NttPoly embed(NttPoly x, NttPoly out) {
    try (Scratch scratch = Scratch.open()) {
      long[][] result = Operands.rows(out, large, "out", scratch),
          coefficients = scratch.rows(result.length, small.degree());
      smallNtt.get().inverse(Operands.rows(x, small, "x", scratch), coefficients);
      spread(coefficients, result);
      largeNtt.get().forward(result, result);
    }
    return out;
  }

  private void spread(long[][] rows, long[][] out) {
    workers.forEach(
        rows.length,
        (plan, j, x, z) -> {
          for (int i = 0, k = plan.stride; i < x[j].length; i++) {
            z[j][i * k] = x[j][i];
            Arrays.fill(z[j], i * k + 1, (i + 1) * k, 0);
          }
        },
        this,
        rows,
        out);
  }

  /** Returns the coefficients of {@code x} at multiples of k, in the small ring. Undoes embed. */
  public Poly project(Poly x) {
    return project(x, small.zero());
  }

  /** Writes the coefficients of {@code x} at multiples of k into {@code out} and returns that. */
  public Poly project(Poly x, Poly out) {
    try (Scratch scratch = Scratch.open()) {
      gather(Operands.rows(x, large, "x", scratch), Operands.rows(out, small, "out", scratch));
    }
    return out;
  }

  /** As {@link #project(Poly)}, in NTT form. */
  public NttPoly project(NttPoly x) {
    return project(x, small.zeroNtt());
  }

  /** As {@link #project(Poly, Poly)}, in NTT form. */
  public NttPoly project(NttPoly x, NttPoly out) {
    try (Scratch scratch = Scratch.open()) {
      long[][] result = Operands.rows(out, small, "out", scratch),
          coefficients = scratch.rows(result.length, large.degree());
      largeNtt.get().inverse(Operands.rows(x, large, "x", scratch), coefficients);
      gather(coefficients, result);
      smallNtt.get().forward(result, result);
    }
    return out;
  }

  private void gather(long[][] rows, long[][] out) {
    workers.forEach(
        rows.length,
        (plan, j, x, z) -> {
          for (int i = 0; i < z[j].length; i++) {
            z[j][i] = x[j][i * plan.stride];
          }
        },
        this,
        rows,
        out);
  }

  private static void requireNegacyclicWords(Ring ring) {
    Bases.requireFinite(ring);
    if (!ring.isNegacyclic() || !Words.hasWords(ring)) {
      throw new IllegalArgumentException(
          "the ring must be modulo X^N + 1 and have word-size limbs, but is " + ring);
    }
  }
}
