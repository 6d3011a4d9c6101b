package org.polyring.torus;

import java.math.BigInteger;
import org.polyring.Poly;

/**
 * The rounded modulus switch from q to p: x becomes round(x * p / q) modulo p, exactly, with ties
 * rounded up. Either modulus may be the larger.
 *
 * <p>A switch from a message space to the torus encodes, its {@link #reverse} decodes, and a switch
 * to 2N prepares a blind rotation. Applying it neither divides nor branches on a value, and
 * allocates only a result that it is not given. Immutable and thread-safe.
 */
public final class TorusSwitch {
  private final Torus from;
  private final Torus to;

  /** floor(q/2), as unsigned bits. */
  private final long half;

  private final long targetResidue;

  /** q is 2^twos times an odd number, whose inverse modulo 2^64 is oddInverse. */
  private final int twos;

  private final long oddInverse;

  private TorusSwitch(Torus from, Torus to) {
    this.from = from;
    this.to = to;
    BigInteger q = from.modulus();
    half = q.shiftRight(1).longValue();
    targetResidue = to.modulus().mod(q).longValue();
    twos = q.getLowestSetBit();
    oddInverse =
        q.shiftRight(twos).modInverse(BigInteger.ONE.shiftLeft(Long.SIZE)).longValue();
  }

  /** The switch between two moduli. */
  public static TorusSwitch of(Torus from, Torus to) {
    return new TorusSwitch(from, to);
  }

  /** The switch in the other direction. It undoes this one if this one goes to a larger modulus. */
  public TorusSwitch reverse() {
    return new TorusSwitch(to, from);
  }

  /** Switches one signed value, and returns a residue. */
  public long apply(long value) {
    long x = from.reduce(value);
    // Taking off its remainder makes x*p + half a multiple of q, so an inverse divides it exactly.
    // The offset is above -q/2, and is 2^63 only for q = 2^64, where the shift drops the remainder.
    boolean shiftOnly = from.isPowerOfTwo();
    long offset = shiftOnly ? half : half - from.multiplyAdd(x, targetResidue, half);

    // The 128 bits of x*(p - 1) + x + offset; p itself may not fit a word.
    long factor = to.largest();
    long high = Math.multiplyHigh(x, factor) + ((x >> 63) & factor) + ((factor >> 63) & x);
    long low = x * factor;
    high += carry(low, x);
    low += x;
    high += carry(low, offset) + (shiftOnly ? 0 : offset >> 63);
    low += offset;

    long shifted = twos == Long.SIZE ? high : (low >>> twos) | (high << 1 << (63 - twos));
    return to.reduce(shifted * oddInverse);
  }

  /** Switches a vector of signed values. */
  public long[] apply(long[] values) {
    return apply(values, new long[values.length]);
  }

  /** As {@link #apply(long[])}, into {@code out}, which may be the same array and is returned. */
  public long[] apply(long[] values, long[] out) {
    Torus.requireLength("out", out, values.length);
    for (int i = 0; i < out.length; i++) {
      out[i] = apply(values[i]);
    }
    return out;
  }

  /** Switches the coefficients into {@code out}, of the same degree modulo p, and returns it. */
  public Poly apply(Poly poly, Poly out) {
    from.requireModulus("poly", poly.ring());
    to.requireModulus("out", out.ring());
    if (poly.ring().degree() != out.ring().degree()) {
      throw new IllegalArgumentException("poly is in %s and out in %s; their degrees must agree"
          .formatted(poly.ring(), out.ring()));
    }
    apply(poly.array(0), out.array(0));
    return out;
  }

  /** The carry out of the unsigned sum a + b. */
  private static long carry(long a, long b) {
    return ((a & b) | ((a | b) & ~(a + b))) >>> 63;
  }
}
