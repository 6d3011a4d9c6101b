package org.polyring.internal.modular;

import java.lang.reflect.Array;
import java.math.BigInteger;
import java.util.List;
import org.polyring.ntt.internal.Scratch;

/**
 * Arithmetic on arrays of canonical coefficients. Methods with a count n work on the first n
 * entries, and their out may be an operand. Immutable and thread-safe.
 *
 * @param <A> the array type
 */
public sealed interface Domain<A> permits WordDomain, BigDomain {
  /** Whether residues modulo q are stored in words. */
  static boolean fitsWords(BigInteger q) {
    return q.signum() > 0 && (q.bitLength() < 64 || (q.bitCount() == 1 && q.bitLength() <= 65));
  }

  /** Words modulo a q that {@link #fitsWords}. */
  static Domain<long[]> words(BigInteger q) {
    return q.bitCount() == 1 ? new WrappingWords(q) : new ModularWords(q);
  }

  /** BigIntegers modulo any q, or exact ones for a q of zero. */
  static Domain<BigInteger[]> big(BigInteger q) {
    return new BigDomain(q);
  }

  /** The faster of the two. */
  static Domain<?> of(BigInteger q) {
    return fitsWords(q) ? words(q) : big(q);
  }

  /** The modulus, or zero for exact integers. */
  BigInteger modulus();

  A zeros(int length);

  /** An array with any contents, valid while the lease is open. */
  A temporary(Scratch scratch, int length);

  default int length(A a) {
    return Array.getLength(a);
  }

  BigInteger get(A a, int i);

  /** Reduces and stores a value. */
  void set(A a, int i, BigInteger value);

  /** Reduces and stores signed values. */
  void load(long[] values, A out);

  /** The same for values of any size. */
  default void load(BigInteger[] values, A out) {
    for (int j = 0; j < values.length; j++) {
      set(out, j, values[j]);
    }
  }

  boolean isZero(A a, int i);

  void clear(A a, int from, int to);

  void add(A a, A b, A out, int n);

  void subtract(A a, A b, A out, int n);

  void negate(A a, int from, int to);

  /** out = a·factor[0]. */
  void scale(A a, A factor, A out, int n);

  /** out = a·factor[0] + c. */
  default void scaleAdd(A a, A factor, A c, A out, int n) {
    try (Scratch scratch = Scratch.open()) {
      A product = temporary(scratch, n);
      scale(a, factor, product, n);
      add(product, c, out, n);
    }
  }

  /** out[to + j] += factors[i]·a[from + j] for j below n. The two stretches do not overlap. */
  void addScaled(A a, int from, A factors, int i, A out, int to, int n);

  /** out[i·g mod period] = a[i] for i below n, where position n + j stands for -1 times j. */
  void scatter(A a, int n, int g, int period, A out);

  /** A one-entry array with a signed value, valid while the lease is open. */
  A constant(Scratch scratch, long value);

  /** The same for a value of any size. */
  A constant(Scratch scratch, BigInteger value);

  /** The best product modulo x^size - 1 or x^size + 1, for a power of two. */
  Method<A> method(int size, boolean cyclic);

  /** A snapshot of entries[row][column] of a ring over this domain. */
  default PreparedLimb<A> prepare(QuotientRing<A> ring, List<List<A>> entries) {
    return new PlainMatrix<>(ring, entries);
  }

  /** The index of the last entry up to top that is not zero, or -1. */
  default int degree(A a, int top) {
    while (top >= 0 && isZero(a, top)) {
      top--;
    }
    return top;
  }

  /** a itself if it has this length, and otherwise a copy that is cut or padded to it. */
  default A fit(A a, int n) {
    return length(a) == n ? a : pad(a, 0, Math.min(n, length(a)), zeros(n));
  }

  default A copyOf(A a) {
    return pad(a, 0, length(a), zeros(length(a)));
  }

  /** A one-entry array with a value. */
  default A constant(BigInteger value) {
    A a = zeros(1);
    set(a, 0, value);
    return a;
  }

  @SuppressWarnings("SuspiciousSystemArraycopy") // A is an array type.
  default void copy(A a, int from, A out, int to, int n) {
    System.arraycopy(a, from, out, to, n);
  }

  /** Copies n entries to the start of out, and zeroes the rest of it. */
  default A pad(A a, int from, int n, A out) {
    copy(a, from, out, 0, n);
    clear(out, n, length(out));
    return out;
  }
}
