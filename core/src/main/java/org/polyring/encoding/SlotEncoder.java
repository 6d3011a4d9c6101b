package org.polyring.encoding;

import java.util.Arrays;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.ntt.Modulus;
import org.polyring.ntt.NttPlan;
import org.polyring.ntt.internal.Scratch;

/**
 * Packs N integers modulo a prime t into a polynomial, so that ring sums and products act slot by
 * slot. The slots form two rows of N/2, which {@link Rotations} rotates and swaps. With the default
 * root and generator the result is that of SEAL's {@code BatchEncoder}.
 *
 * <p>Each call costs one transform. Immutable and thread-safe.
 */
public final class SlotEncoder {
  private final Ring ring;
  private final Rotations rotations;
  private final Modulus modulus;
  private final NttPlan plan;

  /** Where each slot lies among the bit-reversed evaluations. */
  private final int[] positions;

  private SlotEncoder(Ring ring, Rotations rotations) {
    this.ring = ring;
    this.rotations = rotations;
    modulus = ring.limbModulus(0);
    plan = NttPlan.of(ring.degree(), modulus.value(), ring.roots()[0]);
    int degree = ring.degree();
    positions = new int[degree];
    for (int slot = 0; slot < degree / 2; slot++) {
      int exponent = rotations.element(slot);
      positions[slot] = position(exponent, degree);
      positions[degree / 2 + slot] = position(2 * degree - exponent, degree);
    }
  }

  /** The encoder in SEAL's slot order; see {@link #of(Ring, Rotations)}. */
  public static SlotEncoder of(Ring ring) {
    return of(ring, Rotations.of(ring.degree()));
  }

  /**
   * The encoder in a chosen slot order.
   *
   * @param ring the plaintext ring: x^N + 1 modulo one word prime that is 1 modulo 2N
   */
  public static SlotEncoder of(Ring ring, Rotations rotations) {
    if (!ring.isNegacyclic() || !ring.hasNtt() || ring.limbCount() != 1) {
      throw new IllegalArgumentException(
          "slots need x^N + 1 modulo one prime that is 1 modulo 2N, but the ring is %s; choose the prime with NttPrimes.find"
              .formatted(ring));
    }
    if (rotations.degree() != ring.degree()) {
      throw new IllegalArgumentException(
          "%s do not fit a ring of degree %d".formatted(rotations, ring.degree()));
    }
    return new SlotEncoder(ring, rotations);
  }

  private static int position(int exponent, int degree) {
    return Integer.reverse(exponent / 2) >>> (Integer.numberOfLeadingZeros(degree) + 1);
  }

  /** The number of slots, N. */
  public int slotCount() {
    return positions.length;
  }

  /** The automorphisms that move this encoder's slots. */
  public Rotations rotations() {
    return rotations;
  }

  /** Encodes at most N signed values, reduced modulo t. The remaining slots are zero. */
  public Poly encode(long... values) {
    return encode(values, ring.zero());
  }

  /** As {@link #encode(long...)}, into {@code out}, which it returns. */
  public Poly encode(long[] values, Poly out) {
    ring.require(out.ring(), "out");
    if (values.length > positions.length) {
      throw new IllegalArgumentException(
          "%d values do not fit %d slots".formatted(values.length, positions.length));
    }
    long[] row = out.array(0);
    Arrays.fill(row, 0);
    for (int slot = 0; slot < values.length; slot++) {
      row[positions[slot]] = modulus.reduce(values[slot]);
    }
    plan.inverse(row);
    return out;
  }

  /** The N slots, each in [0, t). */
  public long[] decode(Poly plaintext) {
    return decode(plaintext, new long[positions.length]);
  }

  /** As {@link #decode(Poly)}, into {@code out} of length N, which it returns. */
  public long[] decode(Poly plaintext, long[] out) {
    ring.require(plaintext.ring(), "plaintext");
    if (out.length != positions.length) {
      throw new IllegalArgumentException(
          "out has length %d, but there are %d slots".formatted(out.length, positions.length));
    }
    try (Scratch scratch = Scratch.open()) {
      long[] row = scratch.row(out.length);
      System.arraycopy(plaintext.array(0), 0, row, 0, row.length);
      plan.forward(row);
      for (int slot = 0; slot < out.length; slot++) {
        out[slot] = row[positions[slot]];
      }
    }
    return out;
  }
}
