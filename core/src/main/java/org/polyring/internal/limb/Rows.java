package org.polyring.internal.limb;

import java.math.BigInteger;
import java.util.Arrays;
import org.polyring.internal.modular.Domain;
import org.polyring.internal.modular.PolynomialRing;
import org.polyring.ntt.internal.Scratch;

/**
 * The storage of a polynomial: one row of coefficients for each limb of a basis. With a polynomial
 * modulus a row has N entries. Without one it ends at the leading term, and results replace it.
 *
 * @param <A> the type of a row
 */
public abstract sealed class Rows<A> {
  final Basis basis;
  final A[] rows;

  private Rows(Basis basis, A[] rows) {
    this.basis = basis;
    this.rows = rows;
  }

  /** Rows of words. */
  public static final class Words extends Rows<long[]> {
    public Words(Basis basis, long[][] rows) {
      super(basis, rows);
    }

    @Override
    PolynomialRing<long[]> ring(int limb) {
      return basis.limb(limb).words.get();
    }

    @Override
    Rows<long[]> over(Basis basis, long[][] rows) {
      return new Words(basis, rows);
    }

    @Override
    long[][] rowsOf(Rows<?> other) {
      return other.words();
    }

    @Override
    long[][] table(Scratch scratch, int count) {
      return scratch.table(count);
    }

    @Override
    BigInteger[] toBigIntegers(int from, int to) {
      return rows.length == 1 ? super.toBigIntegers(from, to) : compose(from, to);
    }

    private BigInteger[] compose(int from, int to) {
      BigInteger[] values = new BigInteger[to - from];
      try (Scratch scratch = Scratch.open()) {
        long[][] digits = scratch.rows(rows.length, values.length);
        for (int i = 0; i < digits.length; i++) {
          System.arraycopy(rows[i], from, digits[i], 0, values.length);
        }
        basis.radix().digits(digits, digits, values.length);
        for (int j = 0; j < values.length; j++) {
          BigInteger x = BigInteger.ZERO;
          for (int i = digits.length - 1; i >= 0; i--) {
            x = x.multiply(basis.limb(i).q()).add(BigInteger.valueOf(digits[i][j]));
          }
          x = x.subtract(basis.radix().offset());
          values[j] = x.signum() < 0 ? x.add(basis.modulus()) : x;
        }
      }
      return values;
    }

    /** Does not stop at the first difference. */
    @Override
    public boolean sameValue(Rows<?> other) {
      long difference = length() ^ other.length();
      for (int i = 0; i < rows.length && length() == other.length(); i++) {
        long[] left = rows[i], right = other.words()[i];
        for (int j = 0; j < left.length; j++) {
          difference |= left[j] ^ right[j];
        }
      }
      return difference == 0;
    }
  }

  /** One row of BigIntegers. */
  static final class Big extends Rows<BigInteger[]> {
    Big(Basis basis, BigInteger[][] rows) {
      super(basis, rows);
    }

    @Override
    PolynomialRing<BigInteger[]> ring(int limb) {
      return basis.limb(limb).big.get();
    }

    @Override
    Rows<BigInteger[]> over(Basis basis, BigInteger[][] rows) {
      return new Big(basis, rows);
    }

    @Override
    BigInteger[][] rowsOf(Rows<?> other) {
      return ((Big) other).rows;
    }

    @Override
    BigInteger[][] table(Scratch scratch, int count) {
      return new BigInteger[count][];
    }

    @Override
    public boolean sameValue(Rows<?> other) {
      return Arrays.deepEquals(rows, other.rows);
    }
  }

  /** A table for a value of the basis, with no row in it yet. */
  static Rows<?> empty(Basis basis) {
    return basis.hasWords()
        ? new Words(basis, new long[basis.size()][])
        : new Big(basis, new BigInteger[1][]);
  }

  abstract PolynomialRing<A> ring(int limb);

  abstract Rows<A> over(Basis basis, A[] rows);

  /** The rows of another value of this ring. */
  abstract A[] rowsOf(Rows<?> other);

  /** A table to fill with rows, valid while the lease is open. */
  abstract A[] table(Scratch scratch, int count);

  /** Whether another value of this ring is equal. */
  public abstract boolean sameValue(Rows<?> other);

  /** The live rows of a word or RNS ring. */
  public final long[][] words() {
    basis.requireWords();
    return ((Words) this).rows;
  }

  final Domain<A> domain(int limb) {
    return ring(limb).domain;
  }

  /** The number of coefficients in a row. */
  public final int length() {
    return domain(0).length(rows[0]);
  }

  /** New rows of this kind and any length. */
  final Rows<A> zeros(int length) {
    A[] zeros = rows.clone();
    Arrays.setAll(zeros, i -> domain(i).zeros(length));
    return over(basis, zeros);
  }

  /** The index of the last coefficient that is not zero, or -1. */
  public final int leadingIndex() {
    int leading = -1;
    for (int i = 0; i < rows.length; i++) {
      leading = Math.max(leading, domain(i).degree(rows[i], length() - 1));
    }
    return leading;
  }

  /** Without a polynomial modulus: takes over the rows of a result, cut at its leading term. */
  final void assign(Rows<?> result) {
    int length = result.leadingIndex() + 1;
    Arrays.setAll(rows, i -> domain(i).fit(rowsOf(result)[i], length));
  }

  BigInteger[] toBigIntegers(int from, int to) {
    BigInteger[] values = new BigInteger[to - from];
    Arrays.setAll(values, j -> domain(0).get(rows[0], from + j));
    return values;
  }

  /** All coefficients, in [0, q). */
  public final BigInteger[] toBigIntegers() {
    return toBigIntegers(0, length());
  }

  /** One coefficient, in [0, q). */
  public final BigInteger get(int index) {
    return toBigIntegers(index, index + 1)[0];
  }

  /** A view of the rows that belong to a sub-basis, in its order. */
  public final Rows<A> select(Basis subBasis) {
    A[] selected = Arrays.copyOf(rows, subBasis.size());
    Arrays.setAll(selected, i -> rows[basis.indexOf(subBasis, i)]);
    return over(subBasis, selected);
  }

  /** A view of these rows and then the other's. */
  public final Rows<A> join(Rows<?> other, Basis joined) {
    A[] all = Arrays.copyOf(rows, joined.size());
    System.arraycopy(rowsOf(other), 0, all, rows.length, other.rows.length);
    return over(joined, all);
  }

  /** Whether another value of this ring shares a limb's storage. */
  public final boolean overlaps(Rows<?> other) {
    for (int i = 0; i < rows.length; i++) {
      if (rows[i] == other.rows[i]) {
        return true;
      }
    }
    return false;
  }

  /** A copy of the rows of a word or RNS ring. */
  public final long[][] copyWords() {
    return Arrays.stream(words()).map(long[]::clone).toArray(long[][]::new);
  }

  /** A hash of the coefficients. */
  public final int hash() {
    return Arrays.deepHashCode(rows);
  }
}
