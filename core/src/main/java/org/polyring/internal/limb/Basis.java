package org.polyring.internal.limb;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.Lazy;
import org.polyring.internal.Limits;
import org.polyring.internal.Text;
import org.polyring.internal.modular.BalancedRadix;
import org.polyring.internal.modular.Divisor;
import org.polyring.internal.modular.Domain;
import org.polyring.internal.modular.MixedRadix;
import org.polyring.ntt.Modulus;
import org.polyring.ntt.internal.Interner;
import org.polyring.ntt.internal.transform.Transforms;

/**
 * A ring as a plain value: its limbs in order, and its polynomial modulus. Bases are interned, so
 * they share their tables however they were reached. Immutable and thread-safe.
 */
public final class Basis {
  private static final Interner<Basis> BASES = new Interner<>();

  private final List<Limb> limbs;
  private final @Nullable Divisor f;
  private final BigInteger modulus;
  private final @Nullable String nttObstacle;
  private final Lazy<MixedRadix> radix;
  private final Lazy<BalancedRadix> balancedRadix;
  private final Lazy<Boolean> invertsX;

  private Basis(List<Limb> limbs, @Nullable Divisor f) {
    this.limbs = List.copyOf(limbs);
    this.f = f;
    modulus = product(moduli());
    nttObstacle = findNttObstacle();
    radix = new Lazy<>(
        () -> new MixedRadix(this.limbs.stream().map(Limb::modulus).toArray(Modulus[]::new)));
    balancedRadix = new Lazy<>(() -> new BalancedRadix(
        this.limbs.stream().mapToLong(limb -> limb.modulus().value()).toArray()));
    invertsX = new Lazy<>(() -> f != null && f.invertsX(modulus));
    Transforms.expectRing(f == null ? 0 : (long) f.degree() * limbs.size());
  }

  /**
   * The basis of pairwise coprime moduli, or of their product if they do not all fit words. The
   * single modulus zero stands for exact integers.
   */
  public static Basis of(List<BigInteger> moduli, @Nullable SortedMap<Integer, BigInteger> f) {
    BigInteger q = product(moduli);
    List<BigInteger> kept =
        moduli.stream().allMatch(m -> m.bitLength() < Long.SIZE) ? moduli : List.of(q);
    if (f != null && !f.isEmpty()) {
      // Made monic, a dense f is as large as any polynomial of its ring.
      Limits.checkPolynomialSize(f.lastKey(), kept.size(), q.bitLength());
    }
    Divisor divisor = f == null ? null : Divisor.of(f, q);
    return intern(
        kept.stream()
            .map(m -> Limb.of(m, divisor == null ? null : divisor.modulo(m)))
            .toList(),
        () -> divisor);
  }

  private static Basis intern(List<Limb> limbs, Supplier<@Nullable Divisor> f) {
    return BASES.get(limbs.stream().map(limb -> limb.id).toList(), () -> new Basis(limbs, f.get()));
  }

  private static BigInteger product(List<BigInteger> moduli) {
    return moduli.stream().reduce(BigInteger.ONE, BigInteger::multiply);
  }

  /** The same with one valid root for each limb. */
  public Basis withRoots(long[] roots) {
    return intern(
        IntStream.range(0, size()).mapToObj(i -> limb(i).withRoot(roots[i])).toList(), () -> f);
  }

  /** The limbs from one index up to another. */
  public Basis slice(int from, int to) {
    List<Limb> part = limbs.subList(from, to);
    return intern(part, () -> f == null ? null : f.modulo(product(moduli().subList(from, to))));
  }

  /** These limbs and then the other's. Both have limbs below 2^63, and f of one degree or none. */
  public Basis join(Basis other) {
    List<Limb> all = new ArrayList<>(limbs);
    all.addAll(other.limbs);
    return intern(all, () -> {
      int bits = modulus.multiply(other.modulus).bitLength();
      if (all.size() > Limits.MAX_LIMBS || bits > Limits.MAX_BITS) {
        throw new IllegalArgumentException(
            "the joined ring would have %d limbs and %d bits, past the limit of %d limbs or %d bits"
                .formatted(all.size(), bits, Limits.MAX_LIMBS, Limits.MAX_BITS));
      }
      if (!Divisor.isUnit(modulus, other.modulus)) {
        throw new IllegalArgumentException(
            "RNS moduli must be coprime, but those of %s and %s share a factor"
                .formatted(this, other));
      }
      if (f == null) {
        return null;
      }
      Limits.checkPolynomialSize(f.degree(), all.size(), bits);
      return f.join(modulus, other.divisor(), other.modulus);
    });
  }

  public int size() {
    return limbs.size();
  }

  public Limb limb(int i) {
    return limbs.get(i);
  }

  public List<BigInteger> moduli() {
    return limbs.stream().map(Limb::q).toList();
  }

  /** The product of the moduli, or zero for exact integers. */
  public BigInteger modulus() {
    return modulus;
  }

  /** The root of each limb, or none if there is no NTT. */
  public List<Long> roots() {
    return hasNtt() ? limbs.stream().map(Limb::root).toList() : List.of();
  }

  public @Nullable Divisor f() {
    return f;
  }

  /** The polynomial modulus, which must exist. */
  public Divisor divisor() {
    if (f == null) {
      throw new IllegalArgumentException(
          "this needs a polynomial modulus, which " + this + " lacks");
    }
    return f;
  }

  public int degree() {
    return divisor().degree();
  }

  public boolean isNegacyclic() {
    return f != null && f.kind() == Divisor.Kind.NEGACYCLIC;
  }

  public boolean invertsX() {
    return invertsX.get();
  }

  /** Whether rows are words, rather than BigIntegers. */
  public boolean hasWords() {
    return Domain.fitsWords(limb(0).q());
  }

  public Basis requireWords() {
    if (!hasWords()) {
      throw new IllegalArgumentException(
          this + " keeps BigIntegers, not words; this needs a word or RNS ring");
    }
    return this;
  }

  public boolean hasNtt() {
    return nttObstacle == null;
  }

  public Basis requireNtt() {
    if (nttObstacle != null) {
      throw new IllegalArgumentException(
          this + " has no NTT form: " + nttObstacle + ". Poly.multiply works without one");
    }
    return this;
  }

  private @Nullable String findNttObstacle() {
    if (f == null || !f.isConvolution()) {
      return "the polynomial modulus must be x^N + 1 or x^N - 1, with N a power of two";
    }
    for (Limb limb : limbs) {
      if (!limb.prime.get()) {
        return "each limb's modulus must be a prime below 2^63; choose them with NttPrimes.find";
      }
      if ((limb.q().longValue() - 1) % f.period() != 0) {
        return limb.q() + " has no root of unity of order " + f.period()
            + "; choose primes with NttPrimes.find";
      }
    }
    return null;
  }

  /** The conversion to mixed radix, for limbs below 2^63. */
  public MixedRadix radix() {
    return radix.get();
  }

  /** The quicker conversion, for limbs that suit it. */
  public BalancedRadix balancedRadix() {
    return balancedRadix.get();
  }

  /** Whether values of both mean the same. Roots are kept without an NTT, but do not count. */
  public boolean sameRing(Basis other) {
    return this == other || (size() == other.size() && firstDifference(other) == size());
  }

  private int firstDifference(Basis other) {
    int i = 0;
    while (i < Math.min(size(), other.size()) && sameLimb(i, other, i)) {
      i++;
    }
    return i;
  }

  private boolean sameLimb(int i, Basis other, int j) {
    return (hasNtt() && other.hasNtt())
        ? limb(i) == other.limb(j)
        : limb(i).plain == other.limb(j).plain;
  }

  /** The position here of one of the limbs of a sub-basis. Allocates nothing. */
  public int indexOf(Basis other, int limb) {
    for (int i = 0, at = Math.min(limb, size() - 1); i < size(); i++, at = (at + 1) % size()) {
      if (sameLimb(at, other, limb)) {
        return at;
      }
    }
    throw new IllegalArgumentException(other.describe() + " is no sub-basis of " + describe()
        + ", which lacks its " + other.describe(limb));
  }

  /** Refuses a value of another ring, and names both. */
  public void require(Basis actual, String what) {
    if (!sameRing(actual)) {
      int i = firstDifference(actual);
      throw new IllegalArgumentException(
          what + " is in " + actual.describe() + ", but must be in " + describe()
              + (i > 0 && i < Math.min(size(), actual.size())
                  ? "; it has " + actual.describe(i) + " for " + describe(i)
                  : ""));
    }
  }

  private String describe() {
    return hasNtt()
        ? this + " with roots [" + Text.brief(roots(), String::valueOf) + "]"
        : toString();
  }

  private String describe(int i) {
    return "limb " + i + " (" + show(limb(i).q())
        + (hasNtt() ? ", root " + limb(i).root() : "") + ")";
  }

  @Override
  public String toString() {
    String q = Text.brief(moduli(), Basis::show);
    String base = q.equals("0") ? "Z" : size() == 1 ? "Z_" + q : "Z_(" + q + ")";
    return base + (f == null ? "[x]" : "[x]/(" + Text.brief(f.terms()) + ")");
  }

  private static String show(BigInteger q) {
    return q.bitCount() == 1 && q.bitLength() > Short.SIZE
        ? "2^" + (q.bitLength() - 1)
        : Text.brief(q);
  }
}
