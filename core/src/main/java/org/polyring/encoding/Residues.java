package org.polyring.encoding;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.internal.modular.MixedRadix;
import org.polyring.ntt.Modulus;
import org.polyring.ntt.internal.Scratch;
import org.polyring.ntt.internal.elementwise.Combination;

/**
 * Integers of any size between doubles and the limbs of one ring, without BigInteger. The integers
 * are the coefficients of the powers of x^stride. It is variable-time. Thread-safe.
 */
final class Residues {
  /** A double is cut into signed words of this weight. */
  private static final double WORD = 0x1p62;

  private final Modulus[] basis;

  /** The largest double below Q/2. */
  private final double largest;

  /** By their number of limbs, the heads that have been needed. */
  private final AtomicReferenceArray<Head> heads;

  /** Garner's conversion on the first limbs, and what its result is modulo each of the others. */
  private static final class Head {
    final MixedRadix radix;
    final Combination[] rest;

    Head(Modulus[] basis, int count) {
      radix = new MixedRadix(Arrays.copyOf(basis, count));
      rest = Arrays.stream(basis).skip(count).map(radix::centered).toArray(Combination[]::new);
    }
  }

  Residues(Ring ring) {
    basis =
        IntStream.range(0, ring.limbCount()).mapToObj(ring::limbModulus).toArray(Modulus[]::new);
    heads = new AtomicReferenceArray<>(basis.length + 1);
    BigInteger half = ring.modulus().shiftRight(1);
    int excess = Math.max(0, half.bitLength() - 53);
    largest = Math.scalb(half.shiftRight(excess).doubleValue(), excess);
  }

  /** Whether the limbs are odd words, so that the centred residues are symmetric. */
  static boolean serves(Ring ring) {
    return ring.hasModulus()
        && ring.modulus().testBit(0)
        && (ring.limbCount() > 1 || ring.modulus().bitLength() < Long.SIZE);
  }

  /** Whether integers of this size lie within the centred residues. */
  boolean holds(double magnitude) {
    return magnitude <= largest;
  }

  /** Sets out to integers of at most this magnitude, which it overwrites. */
  void store(double[] integers, double magnitude, Poly out) {
    int count = integers.length, stride = out.ring().degree() / count;
    try (Scratch scratch = Scratch.open()) {
      long[][] words = scratch.rows(Math.max(0, Math.getExponent(magnitude)) / 62 + 1, count);
      for (int w = words.length - 1; w > 0; w--) {
        double weight = Math.scalb(1.0, 62 * w), inverse = 1 / weight;
        for (int i = 0; i < count; i++) {
          long word = (long) (integers[i] * inverse);
          words[w][i] = word;
          integers[i] -= (double) word * weight;
        }
      }
      for (int i = 0; i < count; i++) {
        words[0][i] = (long) integers[i];
      }
      long[] sparse = scratch.row(count), next = scratch.row(count);
      for (int limb = 0; limb < basis.length; limb++) {
        long[] row = out.array(limb);
        reduce(words, magnitude, basis[limb], next, stride == 1 ? row : sparse);
        if (stride > 1) {
          Arrays.fill(row, 0);
          for (int i = 0; i < count; i++) {
            row[i * stride] = sparse[i];
          }
        }
      }
    }
  }

  private static void reduce(long[][] words, double magnitude, Modulus q, long[] next, long[] out) {
    long modulus = q.value();
    if (words.length == 1 && (long) magnitude < modulus) {
      long[] small = words[0];
      for (int i = 0; i < out.length; i++) {
        out[i] = small[i] + (-(small[i] >>> 63) & modulus);
      }
      return;
    }
    q.reduce(words[words.length - 1], out);
    for (int w = words.length - 2; w >= 0; w--) {
      q.multiplyAdd(out, q.reduce((long) WORD), q.reduce(words[w], next), out);
    }
  }

  /**
   * Writes the centred coefficients, each within a few units of its last place or else infinite.
   * It first tries the few limbs that hold the expected size, and checks the result on the others.
   */
  void load(Poly poly, double expectedSize, double[] out) {
    int stride = poly.ring().degree() / out.length, limbs = 1;
    for (double held = (double) basis[0].value(); held < expectedSize && limbs < basis.length; ) {
      held *= (double) basis[limbs++].value();
    }
    try (Scratch scratch = Scratch.open()) {
      long[][] rows = scratch.table(basis.length);
      for (int limb = 0; limb < rows.length; limb++) {
        long[] row = poly.array(limb);
        rows[limb] = stride == 1 ? row : scratch.row(out.length);
        for (int i = 0; stride > 1 && i < out.length; i++) {
          rows[limb][i] = row[i * stride];
        }
      }
      while (!tryHead(rows, limbs, out)) {
        limbs = Math.min(basis.length, 2 * limbs);
      }
    }
  }

  private boolean tryHead(long[][] rows, int limbs, double[] out) {
    Head head = heads.get(limbs);
    if (head == null) {
      head = new Head(basis, limbs);
      heads.set(limbs, head);
    }
    try (Scratch scratch = Scratch.open()) {
      long[][] digits = scratch.rows(limbs, out.length);
      long[] predicted = scratch.row(out.length);
      head.radix.digits(rows, digits, out.length);
      for (int i = 0; i < head.rest.length; i++) {
        head.rest[i].apply(digits, predicted, out.length);
        if (!Arrays.equals(predicted, rows[limbs + i])) {
          return false;
        }
      }
      // Less q/2 each, the digits are balanced, so Horner's rule cancels at most one bit.
      Arrays.fill(out, 0);
      for (int limb = limbs - 1; limb >= 0; limb--) {
        long[] digit = digits[limb];
        long half = basis[limb].value() / 2;
        double q = (double) basis[limb].value();
        for (int i = 0; i < out.length; i++) {
          out[i] = out[i] * q + (double) (digit[i] - half);
        }
      }
      return true;
    }
  }
}
