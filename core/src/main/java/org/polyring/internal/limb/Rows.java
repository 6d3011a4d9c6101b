package org.polyring.internal.limb;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.Stream;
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
    long[][] rowsOf(Rows<?> other) {
      return other.words();
    }

    @Override
    long[][] table(Scratch scratch, int count) {
      return scratch.table(count);
    }

    private void compose(int from, BigInteger[] values) {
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
  public static Rows<?> empty(Basis basis) {
    return basis.hasWords()
        ? new Words(basis, new long[basis.size()][])
        : new Big(basis, new BigInteger[1][]);
  }

  abstract PolynomialRing<A> ring(int limb);

  /** The rows of another value of this ring. */
  abstract A[] rowsOf(Rows<?> other);

  /** A table to fill with rows, valid while the lease is open. */
  abstract A[] table(Scratch scratch, int count);

  /** Whether another value of this ring is equal. */
  public abstract boolean sameValue(Rows<?> other);

  /** This value, which must be of a word or RNS ring. */
  public final Words asWords() {
    basis.requireWords();
    return (Words) this;
  }

  /** The live rows of a word or RNS ring. */
  public final long[][] words() {
    return asWords().rows;
  }

  final Domain<A> domain(int limb) {
    return ring(limb).domain;
  }

  /** A signed scalar as one entry for each limb, valid while the lease is open. */
  final A[] scalar(long value, Scratch scratch) {
    A[] scalar = table(scratch, rows.length);
    for (int i = 0; i < scalar.length; i++) {
      scalar[i] = domain(i).constant(scratch, value);
    }
    return scalar;
  }

  /** The same for a value of any size. */
  final A[] scalar(BigInteger value, Scratch scratch) {
    A[] scalar = table(scratch, rows.length);
    for (int i = 0; i < scalar.length; i++) {
      scalar[i] = domain(i).constant(scratch, value);
    }
    return scalar;
  }

  /** The number of coefficients in a row. */
  public final int length() {
    return domain(0).length(rows[0]);
  }

  /** Gives this new rows of zeros, and returns it. */
  final Rows<A> zeros(int length) {
    Arrays.setAll(rows, i -> domain(i).zeros(length));
    return this;
  }

  /** The index of the last coefficient that is not zero, or -1. */
  public final int leadingIndex() {
    int leading = -1;
    for (int i = 0; i < rows.length; i++) {
      leading = Math.max(leading, domain(i).degree(rows[i], length() - 1));
    }
    return leading;
  }

  /** Without a polynomial modulus, takes over the rows of a result, cut at its leading term. */
  final Rows<A> assign(Rows<?> result) {
    if (basis.f() == null) {
      int length = result.leadingIndex() + 1;
      Arrays.setAll(rows, i -> domain(i).fit(rowsOf(result)[i], length));
    }
    return this;
  }

  /** The coefficients from one index up to another, in [0, q). */
  public final BigInteger[] toBigIntegers(int from, int to) {
    BigInteger[] values = new BigInteger[to - from];
    if (rows.length > 1) {
      ((Words) this).compose(from, values);
    } else {
      Arrays.setAll(values, j -> domain(0).get(rows[0], from + j));
    }
    return values;
  }

  /** One coefficient, in [0, q). */
  public final BigInteger get(int index) {
    return toBigIntegers(index, index + 1)[0];
  }

  /** A view of the rows that belong to a sub-basis, in its order. */
  public final Rows<?> select(Basis subBasis) {
    Rows<?> view = empty(subBasis);
    for (int i = 0; i < subBasis.size(); i++) {
      System.arraycopy(rows, basis.indexOf(subBasis, i), view.rows, i, 1);
    }
    return view;
  }

  /** A view of these rows of words and then the other's. */
  public final Rows<?> join(Rows<?> other, Basis joined) {
    return new Words(
        joined, Stream.of(words(), other.words()).flatMap(Arrays::stream).toArray(long[][]::new));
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
