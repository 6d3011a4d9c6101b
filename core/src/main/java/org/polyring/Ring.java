package org.polyring;

import static java.util.Objects.requireNonNull;

import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serial;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.Internals;
import org.polyring.internal.Lazy;
import org.polyring.internal.engine.Divisor;
import org.polyring.internal.engine.Engine;
import org.polyring.ntt.Modulus;
import org.polyring.ntt.internal.Scratch;

/**
 * A ring Z_q[x]/(f) to compute in, with the fastest exact method for it.
 *
 * <p>Rings are immutable and thread-safe. Tables are built on first use and shared between rings.
 * Two rings are equal when f, the limb moduli in order and the roots agree; how the attribute is
 * spelt and the executor do not count.
 */
@SuppressWarnings("serial") // No field is written: SerialForm stands in.
public final class Ring implements Serializable {
  /** What a ring with no coefficient modulus does when a coefficient outgrows its type. */
  public enum Overflow {
    /** Wrap around: the modulus is 2^W for a type of W bits, and 2^64 for {@code index}. */
    WRAP,
    /** Compute with exact integers, of up to 16,384 bits. */
    WIDEN
  }

  static {
    Internals.install(new Bridge());
  }

  final Engine<?> engine;
  final @Nullable Executor executor;
  private final RingSpec spec;
  private final Lazy<RingAttr> attr;
  private final @Nullable NttBasis ntt;
  private final Lazy<Modulus[]> wordModuli;
  private final Lazy<Boolean> invertsX;

  private Ring(
      RingSpec spec,
      Lazy<RingAttr> attr,
      Engine<?> engine,
      @Nullable NttBasis ntt,
      @Nullable Executor executor) {
    this.spec = spec;
    this.attr = attr;
    this.engine = engine;
    this.ntt = ntt;
    this.executor = executor;
    invertsX = new Lazy<>(() -> hasDegree() && divisor().invertsX(engine.modulus()));
    wordModuli =
        new Lazy<>(() -> Arrays.stream(limbModuli()).mapToObj(Modulus::of).toArray(Modulus[]::new));
  }

  /**
   * The ring that an attribute describes. With no coefficient modulus, coefficients wrap.
   *
   * @throws IllegalArgumentException if the coefficients are floats, f is a constant or its leading
   *     coefficient is no unit, or a polynomial would take more than 1 GiB
   */
  public static Ring of(RingAttr attr) {
    return of(attr, Overflow.WRAP);
  }

  /** As {@link #of(RingAttr)}, with a choice that matters if there is no coefficient modulus. */
  public static Ring of(RingAttr attr, Overflow overflow) {
    RingSpec spec = RingSpec.of(attr, requireNonNull(overflow, "overflow"));
    return new Ring(
        spec, new Lazy<>(() -> attr), Engine.of(spec.moduli(), spec.f()), defaultNtt(spec), null);
  }

  private static @Nullable NttBasis defaultNtt(RingSpec spec) {
    return NttBasis.obstacle(spec) != null
        ? null
        : NttBasis.of(
            spec.moduli(), requireNonNull(spec.f()), new long[spec.moduli().size()]);
  }

  /** Z_q[x]/(x^degree + 1), for any degree from 1 to 2^20 and any positive q. */
  public static Ring negacyclic(int degree, long q) {
    if (q < 0) {
      throw new IllegalArgumentException(
          "coefficientModulus should be positive; 2^63 and more overflow a long, so pass a BigInteger");
    }
    return negacyclic(degree, BigInteger.valueOf(q));
  }

  /** Z_q[x]/(x^degree + 1), for any degree from 1 to 2^20 and any q of up to 16,384 bits. */
  public static Ring negacyclic(int degree, BigInteger q) {
    return of(RingSpec.modulo(q).withPolynomialModulus(RingSpec.negacyclic(degree)));
  }

  /**
   * Z_Q[x]/(x^degree + 1) with one limb for each of up to 256 pairwise coprime moduli, whose product
   * is Q. Primes from {@code NttPrimes.find} give it an NTT form.
   */
  public static Ring rns(int degree, long... moduli) {
    return of(RingSpec.rns(moduli).withPolynomialModulus(RingSpec.negacyclic(degree)));
  }

  /**
   * This ring with other roots of unity for its NTT form, one per limb: of order 2N, or N modulo
   * x^N - 1. The default, as in SEAL and HEXL, is the smallest.
   */
  public Ring withRoots(long... roots) {
    ntt();
    Imports.checkRoots(spec, roots);
    return new Ring(spec, attr, engine, NttBasis.of(spec.moduli(), divisor(), roots), executor);
  }

  /**
   * An equal ring whose {@link Poly#multiply(Poly)}, changes of form and RNS plans share their limbs
   * between the calling thread and the executor. Such calls allocate a little. An operation uses the
   * executor of its receiver.
   */
  public Ring withExecutor(Executor executor) {
    return new Ring(spec, attr, engine, ntt, requireNonNull(executor, "executor"));
  }

  /** The ring of the limbs from one index up to, but not including, another. It shares tables. */
  public Ring limbs(int from, int to) {
    if (from < 0 || from >= to || to > limbCount()) {
      throw new IllegalArgumentException(
          "limbs " + from + " to " + to + " must be a nonempty range within 0 to " + limbCount());
    }
    if (to - from == limbCount()) {
      return this;
    }
    RingSpec part = spec.limbs(from, to);
    NttBasis partNtt = ntt == null || part.has(Divisor.Kind.NEGACYCLIC) != isNegacyclic()
        ? defaultNtt(part)
        : ntt.limbs(from, to);
    return new Ring(part, new Lazy<>(part::rnsAttr), engine.limbs(from, to), partNtt, executor);
  }

  /** The RNS ring with this ring's limbs and then the other's. Their f have one degree. */
  public Ring join(Ring other) {
    long[] moduli = Arrays.copyOf(limbModuli(), limbCount() + other.limbCount());
    System.arraycopy(other.limbModuli(), 0, moduli, limbCount(), other.limbCount());
    RingAttr joined = RingSpec.rns(moduli);
    if (hasDegree() != other.hasDegree() || (hasDegree() && degree() != other.degree())) {
      throw new IllegalArgumentException(
          this + " and " + other + " have different polynomial moduli");
    }
    if (hasDegree()) {
      Divisor f = divisor().join(modulus(), other.divisor(), other.modulus());
      joined = joined.withPolynomialModulus(f.polynomial());
    }
    Ring ring = of(joined);
    NttBasis both =
        ring.ntt != null && ntt != null && other.ntt != null ? ntt.join(other.ntt) : ring.ntt;
    return new Ring(ring.spec, ring.attr, ring.engine, both, executor);
  }

  /** The attribute that describes this ring. It does not record the roots or the overflow. */
  public RingAttr attr() {
    return attr.get();
  }

  /** Whether there is a polynomial modulus. */
  public boolean hasDegree() {
    return spec.f() != null;
  }

  /** The degree N of the polynomial modulus, which must exist. */
  public int degree() {
    return divisor().degree();
  }

  /** Whether the polynomial modulus is x^N + 1. */
  public boolean isNegacyclic() {
    return spec.has(Divisor.Kind.NEGACYCLIC);
  }

  /** Whether coefficients are residues, rather than exact integers. */
  public boolean hasModulus() {
    return engine.modulus().signum() > 0;
  }

  /** The coefficient modulus, which must exist; in an RNS ring, the product of the limbs'. */
  public BigInteger modulus() {
    if (!hasModulus()) {
      throw new IllegalArgumentException(this + " has no coefficient modulus");
    }
    return engine.modulus();
  }

  /** The number of limbs: 1 unless this is an RNS ring with all its moduli below 2^63. */
  public int limbCount() {
    return spec.moduli().size();
  }

  /** The modulus of each limb. They must be below 2^63. */
  public long[] limbModuli() {
    if (!hasModulus() || spec.moduli().get(0).bitLength() >= Long.SIZE) {
      throw new IllegalArgumentException(
          "this needs limb moduli below 2^63, which " + this + " lacks");
    }
    return spec.moduli().stream().mapToLong(BigInteger::longValue).toArray();
  }

  /** Whether values have an {@link NttPoly} form. Products do not need one. */
  public boolean hasNtt() {
    return ntt != null;
  }

  /** The root of unity of each limb's NTT form, which must exist. */
  public long[] roots() {
    return IntStream.range(0, limbCount()).mapToLong(ntt()::root).toArray();
  }

  /** A few lines for people: the method and backend that serve this ring, why, and what is faster. */
  public String explain() {
    return Explanation.of(spec, engine);
  }

  /** A new zero, also to write results into. */
  public Poly zero() {
    return new Poly(this, engine.zero());
  }

  /** A new zero in NTT form, which must exist. */
  public NttPoly zeroNtt() {
    ntt();
    return new NttPoly(this, new long[limbCount()][degree()]);
  }

  /** A constant polynomial. */
  public Poly constant(long c) {
    return fromLongs(c);
  }

  /** A constant polynomial. */
  public Poly constant(BigInteger c) {
    return fromBigIntegers(c);
  }

  /** c·x^k, with k as in {@link Poly#multiplyByMonomial(long)}. */
  public Poly monomial(long c, long k) {
    return constant(c).multiplyByMonomial(k);
  }

  /** c·x^k, with k as in {@link Poly#multiplyByMonomial(long)}. */
  public Poly monomial(BigInteger c, long k) {
    return constant(c).multiplyByMonomial(k);
  }

  /** The polynomial with these signed coefficients, lowest degree first, reduced modulo q and f. */
  public Poly fromLongs(long... coefficients) {
    Imports.checkLength(spec, coefficients.length);
    return new Poly(this, engine.fromLongs(coefficients));
  }

  /** The polynomial with these signed coefficients, lowest degree first, reduced modulo q and f. */
  public Poly fromBigIntegers(BigInteger... coefficients) {
    Imports.checkLength(spec, coefficients.length);
    return new Poly(this, engine.fromBigIntegers(coefficients));
  }

  /** A polynomial, such as {@code IntPolynomial.parse("3 + 2x")}, reduced modulo q and f. */
  public Poly fromPolynomial(IntPolynomial polynomial) {
    Imports.checkLength(spec, polynomial.degree() + 1);
    BigInteger[] coefficients = new BigInteger[polynomial.degree() + 1];
    Arrays.fill(coefficients, BigInteger.ZERO);
    polynomial.terms().forEach((exponent, c) -> coefficients[exponent] = c);
    return fromBigIntegers(coefficients);
  }

  /**
   * A copy of residues[limb][index] as a polynomial: one row per limb, of N unsigned entries below
   * that limb's modulus. Without f, the rows have any one length.
   */
  public Poly fromResidues(long[][] residues) {
    requireWords();
    Imports.checkResidues(spec, residues);
    return new Poly(this, engine.fromRows(residues));
  }

  /** A copy of evaluations[limb][index], in the order of {@link NttPoly}. */
  public NttPoly fromEvaluations(long[][] evaluations) {
    ntt();
    Imports.checkResidues(spec, evaluations);
    return new NttPoly(this, (long[][]) engine.fromRows(evaluations));
  }

  /**
   * The scalar in [0, q) with one given signed residue per limb, in a word or RNS ring. Adding it or
   * multiplying by it acts on each limb with that limb's residue.
   */
  public BigInteger scalarFromResidues(long... residues) {
    requireWords();
    Imports.checkOnePerLimb(spec, residues.length, "residues");
    long[][] rows = new long[residues.length][];
    Arrays.setAll(rows, i -> new long[] {engine.residue(i, BigInteger.valueOf(residues[i]))});
    return engine.toBigIntegers(rows, 0, 1)[0];
  }

  /** Zeroes the working memory that all rings share. Memory in use is zeroed when its call ends. */
  public static void wipeScratch() {
    Scratch.wipeAll();
  }

  Divisor divisor() {
    Divisor f = spec.f();
    if (f == null) {
      throw new IllegalArgumentException(
          "this needs a polynomial modulus, which " + this + " lacks");
    }
    return f;
  }

  boolean invertsX() {
    return invertsX.get();
  }

  NttBasis ntt() {
    if (ntt == null) {
      throw new IllegalArgumentException(this + " has no NTT form: " + NttBasis.obstacle(spec)
          + ". Poly.multiply works without one");
    }
    return ntt;
  }

  Modulus modulus(int limb) {
    return wordModuli.get()[limb];
  }

  boolean hasWords() {
    return limbCount() > 1 || Engine.storesWords(spec.moduli());
  }

  void requireWords() {
    if (!hasWords()) {
      throw new IllegalArgumentException(
          this + " keeps BigIntegers, not words; this needs a word or RNS ring");
    }
  }

  /** The position among this ring's limbs of one of the other's. Allocates nothing. */
  int indexOfLimb(Ring other, int limb) {
    int i = spec.moduli().indexOf(other.spec.moduli().get(limb));
    if (i < 0
        || !engine.sameLimb(i, other.engine, limb)
        || (ntt != null && other.ntt != null && !ntt.sameRoot(i, other.ntt, limb))) {
      throw new IllegalArgumentException(other.describe() + " is no sub-basis of " + describe());
    }
    return i;
  }

  void require(Ring actual, String what) {
    if (!equals(actual)) {
      throw new IllegalArgumentException(
          what + " is in " + actual.describe() + ", but must be in " + describe());
    }
  }

  private String describe() {
    return ntt == null ? toString() : this + " with roots " + Arrays.toString(roots());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (this == other) {
      return true;
    }
    if (!(other instanceof Ring that) || limbCount() != that.limbCount()) {
      return false;
    }
    for (int i = 0; i < limbCount(); i++) {
      if (!engine.sameLimb(i, that.engine, i) || (ntt != null && !ntt.sameRoot(i, that.ntt(), i))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    return Objects.hash(spec.moduli(), hasDegree() ? degree() : 0);
  }

  @Override
  public String toString() {
    return spec.toString();
  }

  @Serial
  private Object writeReplace() {
    return new SerialForm(this);
  }

  @Serial
  private void readObject(ObjectInputStream in) throws InvalidObjectException {
    throw SerialForm.bypassed();
  }
}
