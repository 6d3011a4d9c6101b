package org.polyring.schemes.internal.lookup;

import java.math.BigInteger;
import java.util.List;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.torus.Gadget;
import org.polyring.torus.Torus;

/**
 * An evaluation key, as {@link LookupEngine} uses it. Nobody changes its arrays. Tell keys apart
 * by identity.
 *
 * @param modulusBits 32 or 64; q is 2 to this power
 * @param lweDimension n, the length of the short key
 * @param blockSize how many bits of the short key in a row hold at most one 1; it divides n
 * @param rank k, the number of polynomials in the long key
 * @param degree N, a power of two from 16 to 2048
 * @param sharedBits how many bits begin both keys: 0 or n
 * @param switchesFirst whether ciphertexts rest under the long key
 * @param centred whether the modulus switch takes the mask's mean error out of the body
 * @param switchRows the leading 32 bits of n words of a mask and its body, in each row
 * @param ggsw for each of the n bits, (k + 1) * levels rows of k masks and a body, whose
 *     coefficients are {@code array(0)}. Each pass expands the masks from their seed again.
 */
@SuppressWarnings("ArrayRecordComponent") // Too large to copy.
public record LookupKey(
    int modulusBits,
    int lweDimension,
    int blockSize,
    int rank,
    int degree,
    int sharedBits,
    boolean switchesFirst,
    boolean centred,
    Decomposition keySwitch,
    Decomposition rotation,
    int[][] switchRows,
    Iterable<List<List<Poly>>> ggsw) {

  /**
   * Signed digits of the top baseBits * levels bits of a word, after rounding. Level 0 is the least
   * significant.
   */
  public record Decomposition(int baseBits, int levels) {
    /** The gadget of a key switch, whose digits have the mean zero. */
    public Gadget balanced(Torus torus) {
      return Gadget.of(torus, baseBits, levels, Gadget.Ties.BALANCED);
    }

    /** The gadget of a blind rotation, whose digits are plain fields of a word. */
    public Gadget negative(Torus torus) {
      return Gadget.of(torus, baseBits, levels, Gadget.Ties.NEGATIVE);
    }
  }

  /** The length of the mask of an input, and of a result. */
  public int dimension() {
    return switchesFirst ? rank * degree : lweDimension;
  }

  /** The polynomials modulo x^N + 1 and q. */
  public Ring ring() {
    return Ring.negacyclic(degree, BigInteger.ONE.shiftLeft(modulusBits));
  }

  /**
   * With base B and d dropped bits, let c be half of 2^d plus B/2 times the weight of each level
   * but the top one. For a word w that is not negative as a signed number, each lower digit is its
   * field of w + c, less B/2, and the top digit is all that lies above them. The digits of -w are
   * those of w, negated. Modulo 2^64 alone, a top digit of B/2 becomes -B/2.
   */
  public Gadget switchGadget() {
    return keySwitch.balanced(Torus.of(ring()));
  }

  /** Each digit is its field of w + c + q/2, less B/2, with c as in {@link #switchGadget}. */
  public Gadget rotationGadget() {
    return rotation.negative(Torus.of(ring()));
  }
}
