package org.polyring.torus;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.polyring.Digits;
import org.polyring.Poly;
import org.polyring.Ring;

/**
 * Exact signed decomposition modulo a prime or an RNS modulus Q, as RGSW needs it.
 *
 * <p>Each limb's centred residue is written in base B = 2^baseBits with digits in [-B/2, B/2]. The
 * weight of digit i of a limb is B^i modulo that limb and zero modulo the others. The levels run
 * through the limbs in order, least significant digit first.
 *
 * <p>Decomposing into a buffer neither allocates nor branches on a value. Immutable and
 * thread-safe.
 */
public final class RnsGadget {
  private final Ring ring;
  private final Gadget[] limbs;
  private final int levels;

  private RnsGadget(Ring ring, Gadget[] limbs) {
    this.ring = ring;
    this.limbs = limbs;
    levels = Arrays.stream(limbs).mapToInt(Gadget::levels).sum();
  }

  /**
   * The gadget of a ring whose limbs are below 2^63.
   *
   * @param baseBits from 1 to 62; as wide as the limbs, it gives one digit for each
   */
  public static RnsGadget of(Ring ring, int baseBits) {
    return new RnsGadget(
        ring,
        Arrays.stream(ring.limbModuli())
            .mapToObj(q -> Gadget.exact(Torus.of(q), baseBits))
            .toArray(Gadget[]::new));
  }

  /** The number of digits of one value. */
  public int levels() {
    return levels;
  }

  /** The gadget vector: the weight of each level, in [0, Q). */
  public List<BigInteger> vector() {
    List<BigInteger> weights = new ArrayList<>();
    for (int limb = 0; limb < limbs.length; limb++) {
      for (long weight : limbs[limb].vector()) {
        long[] residues = new long[limbs.length];
        residues[limb] = weight;
        weights.add(ring.scalarFromResidues(residues));
      }
    }
    return List.copyOf(weights);
  }

  /** A buffer for the digits of one or more polynomials; at most 1 GiB. */
  public Digits newDigits(int polynomials) {
    return limbs[0].newDigits(ring, polynomials, levels);
  }

  /**
   * The digits of one or more polynomials. Level i of polynomial p becomes digit {@code p * levels +
   * i}. A {@code PreparedMatrix} of an RGSW ciphertext's rows multiplies them.
   */
  public Digits decompose(List<Poly> polynomials) {
    return decompose(polynomials, newDigits(polynomials.size()));
  }

  /** As {@link #decompose(List)}, into {@code out}, made by {@link #newDigits} and returned. */
  public Digits decompose(List<Poly> polynomials, Digits out) {
    ring.require(out.ring(), "out");
    limbs[0].requireRoom(polynomials, levels, out);
    for (int p = 0, first = 0; p < polynomials.size(); p++) {
      for (int limb = 0; limb < limbs.length; first += limbs[limb++].levels()) {
        limbs[limb].split(polynomials.get(p).array(limb), out, first);
      }
    }
    return out;
  }

  /** The polynomial whose digits are at this index. */
  public Poly recompose(Digits digits, int index) {
    ring.require(digits.ring(), "digits");
    Gadget.requireIndex(digits, index, levels);
    long[][] residues = new long[limbs.length][];
    for (int limb = 0, first = index * levels;
        limb < limbs.length;
        first += limbs[limb++].levels()) {
      residues[limb] = limbs[limb].join(digits, first);
    }
    return ring.fromResidues(residues);
  }
}
