package org.polyring.internal.engine;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.Lazy;
import org.polyring.internal.MixedRadix;
import org.polyring.ntt.Modulus;
import org.polyring.ntt.internal.Scratch;

/**
 * The arithmetic of one ring on values stored as <i>rows</i>, one array of coefficients per limb.
 * Callers hold rows as {@code Object[]}: a {@code long[][]}, or a {@code BigInteger[][]} with one
 * row. Out may be an operand. Immutable and thread-safe.
 *
 * @param <A> the type of a row
 */
public abstract sealed class Engine<A> permits QuotientEngine, FreeEngine {
  final List<Domain<A>> domains;
  final Layout<A> layout;
  private final BigInteger modulus;
  private final Lazy<MixedRadix> radix;

  /** Makes and recognises tables of rows. */
  record Layout<A>(Class<A> row, Class<A[]> table, IntFunction<A[]> create) {
    static final Layout<long[]> WORDS = new Layout<>(long[].class, long[][].class, long[][]::new);
    static final Layout<BigInteger[]> BIG =
        new Layout<>(BigInteger[].class, BigInteger[][].class, BigInteger[][]::new);
  }

  Engine(Layout<A> layout, List<Domain<A>> domains) {
    this.layout = layout;
    this.domains = domains;
    modulus = domains.stream().map(Domain::modulus).reduce(BigInteger.ONE, BigInteger::multiply);
    radix = new Lazy<>(() -> new MixedRadix(domains.stream()
        .map(domain -> Modulus.of(domain.modulus().longValueExact()))
        .toArray(Modulus[]::new)));
  }

  /** Whether a ring with these limb moduli stores words. Zero stands for exact integers. */
  public static boolean storesWords(List<BigInteger> moduli) {
    return moduli.size() == 1
        ? WordDomain.serves(moduli.get(0))
        : moduli.stream().allMatch(q -> q.bitLength() < Long.SIZE);
  }

  /** The engine for pairwise coprime moduli that {@link #storesWords}, or for any single one. */
  public static Engine<?> of(List<BigInteger> moduli, @Nullable Divisor f) {
    return storesWords(moduli)
        ? of(Layout.WORDS, moduli.stream().<Domain<long[]>>map(WordDomain::of).toList(), f)
        : of(Layout.BIG, List.<Domain<BigInteger[]>>of(new BigDomain(moduli.get(0))), f);
  }

  private static <A> Engine<A> of(Layout<A> layout, List<Domain<A>> domains, @Nullable Divisor f) {
    if (f == null) {
      return new FreeEngine<>(layout, domains);
    }
    return new QuotientEngine<>(
        layout, domains.stream().map(d -> new Limb<>(d, f.modulo(d.modulus()))).toList());
  }

  /** The engine of a run of limbs, which shares their tables. */
  public abstract Engine<A> limbs(int from, int to);

  /** The product of the limb moduli, or zero for exact integers. */
  public final BigInteger modulus() {
    return modulus;
  }

  /** Whether limb i here and limb j there have the same modulus and the same f, or both none. */
  public final boolean sameLimb(int i, Engine<?> other, int j) {
    if (!domains.get(i).modulus().equals(other.domains.get(j).modulus())) {
      return false;
    }
    return (this instanceof QuotientEngine<A> here && other instanceof QuotientEngine<?> there)
        ? here.limbs.get(i).f.sameAs(there.limbs.get(j).f)
        : getClass() == other.getClass();
  }

  /** How limb i multiplies, and why. */
  public abstract String describe(int i);

  /** The kernels behind limb i's products. */
  public abstract String kernels(int i);

  /** Makes a value from rows of one length, which a function fills limb by limb. */
  abstract A[] build(int length, ObjIntConsumer<A> fill);

  /** out = a + b, or a - b. */
  public abstract void add(Object[] a, Object[] b, boolean subtract, Object[] out);

  /** out = a·b, with limbs shared out to the executor if there is one. */
  public abstract void multiply(Object[] a, Object[] b, Object[] out, @Nullable Executor executor);

  /** out = c + a·b, or c - a·b. */
  public abstract void multiplyAdd(
      Object[] a, Object[] b, boolean subtract, Object[] c, Object[] out);

  /** out = a^exponent. */
  public abstract void power(Object[] a, long exponent, Object[] out);

  /** out = a·x^k, less a if asked. */
  public abstract void shift(Object[] a, long k, boolean minusOne, Object[] out);

  /** out = a(x^g). */
  public abstract void automorphism(Object[] a, long g, Object[] out);

  /** Rows to compute a result of this length in: out's own, or fresh ones for {@link #commit}. */
  abstract A[] target(Object[] out, int length);

  /** Makes a computed target the value of out. */
  abstract void commit(A[] target, Object[] out);

  final A[] rows(Object[] value) {
    return layout.table.cast(value);
  }

  final A[] zeros(int length) {
    A[] rows = layout.create.apply(domains.size());
    Arrays.setAll(rows, i -> domains.get(i).zeros(length));
    return rows;
  }

  /** The number of coefficients that a value stores. */
  public final int length(Object[] a) {
    return domains.get(0).length(rows(a)[0]);
  }

  /** A new zero. */
  public final Object[] zero() {
    return build(0, (row, i) -> {});
  }

  /** Imports signed coefficients. */
  public final Object[] fromLongs(long[] values) {
    return build(values.length, (row, i) -> domains.get(i).load(values, row));
  }

  /** Imports signed coefficients. */
  public final Object[] fromBigIntegers(BigInteger[] values) {
    return build(values.length, (row, i) -> {
      for (int j = 0; j < values.length; j++) {
        domains.get(i).set(row, j, values[j]);
      }
    });
  }

  /** Imports rows of one length, already reduced. */
  public final Object[] fromRows(Object[] rows) {
    int length = length(rows);
    return build(length, (row, i) -> domains.get(i).copy(rows(rows)[i], 0, row, 0, length));
  }

  /** The coefficients from one index up to another, in [0, q). */
  public final BigInteger[] toBigIntegers(Object[] a, int from, int to) {
    BigInteger[] values = new BigInteger[to - from];
    if (domains.size() == 1) {
      Arrays.setAll(values, j -> domains.get(0).get(rows(a)[0], from + j));
      return values;
    }
    try (Scratch scratch = Scratch.open()) {
      long[][] digits = scratch.rows(domains.size(), values.length);
      for (int i = 0; i < digits.length; i++) {
        System.arraycopy(((long[][]) a)[i], from, digits[i], 0, values.length);
      }
      radix.get().digits(digits, digits, values.length);
      Arrays.setAll(values, j -> compose(digits, j));
      return values;
    }
  }

  private BigInteger compose(long[][] digits, int j) {
    BigInteger x = BigInteger.ZERO;
    for (int i = digits.length - 1; i >= 0; i--) {
      x = x.multiply(domains.get(i).modulus()).add(BigInteger.valueOf(digits[i][j]));
    }
    x = x.subtract(radix.get().offset());
    return x.signum() < 0 ? x.add(modulus) : x;
  }

  /** The index of the last coefficient that is not zero, or -1. */
  public final int leadingIndex(Object[] a) {
    int leading = -1;
    for (int i = 0; i < domains.size(); i++) {
      int j = length(a) - 1;
      while (j > leading && domains.get(i).isZero(rows(a)[i], j)) {
        j--;
      }
      leading = j;
    }
    return leading;
  }

  /** Horner's rule, limb by limb. */
  public final BigInteger evaluate(Object[] a, BigInteger x) {
    A[] values = zeros(1);
    for (int i = 0; i < values.length; i++) {
      Domain<A> domain = domains.get(i);
      A point = domain.constant(x), next = domain.zeros(1);
      for (int j = length(a) - 1; j >= 0; j--) {
        domain.copy(rows(a)[i], j, next, 0, 1);
        domain.addScaled(values[i], 0, point, 0, next, 0, 1);
        domain.copy(next, 0, values[i], 0, 1);
      }
    }
    return toBigIntegers(values, 0, 1)[0];
  }

  /** out = a, or -a. */
  public final void copy(Object[] a, boolean negate, Object[] out) {
    int n = length(a);
    A[] target = target(out, n);
    for (int i = 0; i < target.length; i++) {
      domains.get(i).copy(rows(a)[i], 0, target[i], 0, n);
      domains.get(i).negate(target[i], 0, negate ? n : 0);
    }
    commit(target, out);
  }

  /** out = a·c, where c is the wide constant if there is one, and otherwise the narrow one. */
  public final void scale(Object[] a, long narrow, @Nullable BigInteger wide, Object[] out) {
    int n = length(a);
    A[] target = target(out, n);
    try (Scratch scratch = Scratch.open()) {
      for (int i = 0; i < target.length; i++) {
        domains.get(i).scale(rows(a)[i], constant(i, scratch, narrow, wide), target[i], n);
      }
    }
    commit(target, out);
  }

  /** out = a + c, with c as in {@link #scale}. */
  public final void addConstant(Object[] a, long narrow, @Nullable BigInteger wide, Object[] out) {
    int n = length(a);
    A[] target = target(out, Math.max(1, n));
    try (Scratch scratch = Scratch.open()) {
      for (int i = 0; i < target.length; i++) {
        // The sum comes first, since an exact one may be refused.
        A sum = constant(i, scratch, narrow, wide);
        domains.get(i).add(sum, n == 0 ? target[i] : rows(a)[i], sum, 1);
        domains.get(i).copy(rows(a)[i], 0, target[i], 0, n);
        domains.get(i).copy(sum, 0, target[i], 0, 1);
      }
    }
    commit(target, out);
  }

  private A constant(int i, Scratch scratch, long narrow, @Nullable BigInteger wide) {
    return wide == null
        ? domains.get(i).constant(scratch, narrow)
        : domains.get(i).constant(scratch, wide);
  }

  /** A constant modulo limb i of a word or RNS ring. */
  public final long residue(int i, BigInteger c) {
    WordDomain domain = (WordDomain) domains.get(i);
    return domain.reduce(domain.narrow(c));
  }

  /** Overwrites a value with zero. */
  public final void wipe(Object[] a) {
    for (int i = 0; i < domains.size(); i++) {
      domains.get(i).clear(rows(a)[i], 0, length(a));
    }
    commit(rows(a), a);
  }

  /** out = a + b or a - b on one limb. */
  final void add(int i, A a, A b, boolean subtract, A out) {
    Domain<A> domain = domains.get(i);
    if (subtract) {
      domain.subtract(a, b, out, domain.length(out));
    } else {
      domain.add(a, b, out, domain.length(out));
    }
  }
}
