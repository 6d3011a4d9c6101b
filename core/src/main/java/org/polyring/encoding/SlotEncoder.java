package org.polyring.encoding;

import java.util.Arrays;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.ntt.Modulus;
import org.polyring.ntt.NttPlan;
import org.polyring.ntt.NttPrimes;
import org.polyring.ntt.internal.Scratch;

/**
 * Packs n integers modulo a prime t into a polynomial, so that ring sums and products act slot by
 * slot. The slots form two rows of n/2, which {@link Rotations} rotates and swaps. With the default
 * root and generator the result is that of SEAL's {@code BatchEncoder}.
 *
 * <p>n is the largest power of two up to N for which t is 1 modulo 2n. Below N, a plaintext is a
 * polynomial in x^(N/n). (With two slots, a generator that is 3 modulo 4 swaps them at each step.)
 *
 * <p>Each call costs one transform. Immutable and thread-safe.
 */
public final class SlotEncoder {
  private final Ring ring;
  private final Rotations rotations;
  private final Modulus modulus;
  private final NttPlan plan;
  private final int stride;

  /** Where each slot lies among the bit-reversed evaluations. */
  private final int[] positions;

  private SlotEncoder(Ring ring, Rotations rotations, long t) {
    this.ring = ring;
    this.rotations = rotations;
    int slots = (int) Math.min(ring.degree(), Long.lowestOneBit(t - 1) / 2);
    modulus = ring.limbModulus(0);
    plan = ring.hasNtt() ? NttPlan.of(slots, t, ring.roots()[0]) : NttPlan.of(slots, t);
    stride = ring.degree() / slots;
    positions = new int[slots];
    for (int slot = 0; slot < slots / 2; slot++) {
      int exponent = rotations.element(slot) % (2 * slots);
      positions[slot] = position(exponent, slots);
      positions[slots / 2 + slot] = position(2 * slots - exponent, slots);
    }
  }

  /** The encoder in SEAL's slot order; see {@link #of(Ring, Rotations)}. */
  public static SlotEncoder of(Ring ring) {
    return of(ring, Rotations.of(ring.degree()));
  }

  /**
   * The encoder in a chosen slot order.
   *
   * @param ring the plaintext ring: x^N + 1 modulo one word prime that is 1 modulo 4, and for all N
   *     slots 1 modulo 2N
   */
  public static SlotEncoder of(Ring ring, Rotations rotations) {
    long t = Residues.serves(ring) && ring.limbCount() == 1 ? ring.modulus().longValue() : 0;
    if (!ring.isNegacyclic() || t % 4 != 1 || !NttPrimes.isPrime(t)) {
      throw new IllegalArgumentException(
          "n slots need x^N + 1 modulo one prime that is 1 modulo 2n, for n from 2 to N, but the ring is %s; choose the prime with NttPrimes.find"
              .formatted(ring));
    }
    if (rotations.degree() != ring.degree()) {
      throw new IllegalArgumentException(
          "%s do not fit a ring of degree %d".formatted(rotations, ring.degree()));
    }
    return new SlotEncoder(ring, rotations, t);
  }

  private static int position(int exponent, int slots) {
    return Integer.reverse(exponent / 2) >>> (Integer.numberOfLeadingZeros(slots) + 1);
  }

  /** The number of slots, n. */
  public int slotCount() {
    return positions.length;
  }

  /** The automorphisms that move this encoder's slots. */
  public Rotations rotations() {
    return rotations;
  }

  /** Encodes at most n signed values, reduced modulo t. The remaining slots are zero. */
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
    try (Scratch scratch = Scratch.open()) {
      long[] row = scratch.row(positions.length), coefficients = out.array(0);
      Arrays.fill(row, 0);
      for (int slot = 0; slot < values.length; slot++) {
        row[positions[slot]] = modulus.reduce(values[slot]);
      }
      plan.inverse(row);
      Arrays.fill(coefficients, 0);
      for (int i = 0; i < row.length; i++) {
        coefficients[i * stride] = row[i];
      }
    }
    return out;
  }

  /**
   * The n slots, each in [0, t).
   *
   * @throws IllegalArgumentException if the plaintext is no polynomial in x^(N/n)
   */
  public long[] decode(Poly plaintext) {
    return decode(plaintext, new long[positions.length]);
  }

  /** As {@link #decode(Poly)}, into {@code out} of length n, which it returns. */
  public long[] decode(Poly plaintext, long[] out) {
    ring.require(plaintext.ring(), "plaintext");
    if (out.length != positions.length) {
      throw new IllegalArgumentException(
          "out has length %d, but there are %d slots".formatted(out.length, positions.length));
    }
    long[] coefficients = plaintext.array(0);
    for (int i = 0; stride > 1 && i < coefficients.length; i++) {
      if ((i & (stride - 1)) != 0 && coefficients[i] != 0) {
        throw new IllegalArgumentException(
            "coefficient %d is not zero, but %d slots hold only polynomials in x^%d"
                .formatted(i, out.length, stride));
      }
    }
    try (Scratch scratch = Scratch.open()) {
      long[] row = scratch.row(out.length);
      for (int i = 0; i < row.length; i++) {
        row[i] = coefficients[i * stride];
      }
      plan.forward(row);
      for (int slot = 0; slot < out.length; slot++) {
        out[slot] = row[positions[slot]];
      }
    }
    return out;
  }
}
