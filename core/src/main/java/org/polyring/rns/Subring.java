package org.polyring.rns;

import java.util.Arrays;
import java.util.function.BiConsumer;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.internal.Lazy;
import org.polyring.internal.Workers;
import org.polyring.internal.Workers.Task3;
import org.polyring.internal.limb.Basis;
import org.polyring.internal.plan.Words;
import org.polyring.ntt.internal.Scratch;

/**
 * A negacyclic ring of degree n inside one of degree k*n, as the polynomials in X^k. Both directions
 * only move coefficients; in NTT form they cost a transform per limb of each ring.
 *
 * <p>Immutable and thread-safe.
 */
public final class Subring {
  private final Conversion embedding;
  private final Conversion projection;

  private Subring(Ring small, Ring large) {
    Workers workers = Words.workers(large, small);
    embedding = limbByLimb(small, large, Subring::spread, workers);
    projection = limbByLimb(large, small, Subring::gather, workers);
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
    return embedding.from();
  }

  /** The ring of degree k*n, which {@code embed} maps to. */
  public Ring largeRing() {
    return embedding.to();
  }

  /** Returns x(X^k) in the large ring. This map keeps sums and products. */
  public Poly embed(Poly x) {
    return embed(x, largeRing().zero());
  }

  /** Writes x(X^k) into {@code out} and returns that. */
  public Poly embed(Poly x, Poly out) {
    return embedding.apply(x, out);
  }

  /** As {@link #embed(Poly)}, in NTT form. */
  public NttPoly embed(NttPoly x) {
    return embed(x, largeRing().zeroNtt());
  }

  /** As {@link #embed(Poly, Poly)}, in NTT form. */
  public NttPoly embed(NttPoly x, NttPoly out) {
    return embedding.apply(x, out);
  }

  /** Returns the coefficients of {@code x} at multiples of k, in the small ring. Undoes embed. */
  public Poly project(Poly x) {
    return project(x, smallRing().zero());
  }

  /** Writes the coefficients of {@code x} at multiples of k into {@code out} and returns that. */
  public Poly project(Poly x, Poly out) {
    return projection.apply(x, out);
  }

  /** As {@link #project(Poly)}, in NTT form. */
  public NttPoly project(NttPoly x) {
    return project(x, smallRing().zeroNtt());
  }

  /** As {@link #project(Poly, Poly)}, in NTT form. */
  public NttPoly project(NttPoly x, NttPoly out) {
    return projection.apply(x, out);
  }

  /** Moves the coefficients of each limb, between two transforms if they come as evaluations. */
  private static Conversion limbByLimb(
      Ring from, Ring to, BiConsumer<long[], long[]> move, Workers workers) {
    Lazy<Basis> source = new Lazy<>(() -> Words.basis(from)),
        target = new Lazy<>(() -> Words.basis(to));
    Task3<Form, long[][], long[][]> limb = (form, j, x, out) -> {
      if (form == Form.COEFFICIENTS) {
        move.accept(x[j], out[j]);
        return;
      }
      try (Scratch scratch = Scratch.open()) {
        long[] coefficients = scratch.row(from.degree());
        source.get().limb(j).transform().inverse(x[j], coefficients);
        move.accept(coefficients, out[j]);
        target.get().limb(j).transform().forward(out[j], out[j]);
      }
    };
    return Conversion.onRows(
        from, to, (x, form, out) -> workers.forEach(x.length, limb, form, x, out));
  }

  private static void spread(long[] small, long[] large) {
    for (int i = 0, k = large.length / small.length; i < small.length; i++) {
      large[i * k] = small[i];
      Arrays.fill(large, i * k + 1, (i + 1) * k, 0);
    }
  }

  private static void gather(long[] large, long[] small) {
    for (int i = 0, k = large.length / small.length; i < small.length; i++) {
      small[i] = large[i * k];
    }
  }

  private static void requireNegacyclicWords(Ring ring) {
    Bases.requireFinite(ring);
    if (!ring.isNegacyclic() || !Words.hasWords(ring)) {
      throw new IllegalArgumentException(
          "the ring must be modulo X^N + 1 and have word-size limbs, but is " + ring);
    }
  }
}
