package org.polyring;

import static java.util.Objects.requireNonNull;

import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serial;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.Lazy;
import org.polyring.internal.Limits;
import org.polyring.internal.SerialForms;
import org.polyring.internal.Workers;
import org.polyring.internal.format.RingRecord;
import org.polyring.internal.limb.Basis;
import org.polyring.internal.limb.CoefficientOps;
import org.polyring.internal.limb.Explanation;
import org.polyring.internal.limb.Imports;
import org.polyring.internal.limb.NttOps;
import org.polyring.internal.limb.Rows;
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

  // The value that Java derived for the first release.
  @Serial
  private static final long serialVersionUID = 452515745673020684L;

  final Basis basis;
  final Workers workers;
  final CoefficientOps ops;
  final NttOps ntt;
  final Lazy<RingRecord> record;
  private final Lazy<RingAttr> attr;

  private Ring(Basis basis, Workers workers, Lazy<RingAttr> attr) {
    this.basis = basis;
    this.workers = workers;
    this.attr = attr;
    ops = new CoefficientOps(basis, workers);
    ntt = new NttOps(basis, workers);
    record = new Lazy<>(() -> RingRecord.of(basis));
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
    Basis basis = Basis.of(
        attr.moduli(requireNonNull(overflow, "overflow") == Overflow.WRAP),
        attr.polynomialModulus().map(IntPolynomial::terms).orElse(null));
    return new Ring(basis, Workers.CALLER, new Lazy<>(() -> attr));
  }

  private static Ring overDegree(int degree, RingAttr coefficients) {
    if (degree < 1 || degree > Limits.MAX_DEGREE) {
      throw new IllegalArgumentException(
          "degree " + degree + " must be from 1 to " + Limits.MAX_DEGREE);
    }
    return of(coefficients.withPolynomialModulus(
        IntPolynomial.of(Map.of(0, BigInteger.ONE, degree, BigInteger.ONE))));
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
    return overDegree(degree, RingAttr.modulo(q));
  }

  /**
   * Z_Q[x]/(x^degree + 1) with one limb for each of up to 256 pairwise coprime moduli, whose product
   * is Q. Primes from {@code NttPrimes.find} give it an NTT form.
   */
  public static Ring rns(int degree, long... moduli) {
    return overDegree(
        degree, RingAttr.rns(Arrays.stream(moduli).mapToObj(BigInteger::valueOf).toList()));
  }

  /**
   * This ring with other roots of unity for its NTT form, one per limb: of order 2N, or N modulo
   * x^N - 1. The default, as in SEAL and HEXL, is the smallest.
   */
  public Ring withRoots(long... roots) {
    Imports.checkRoots(basis.requireNtt(), roots);
    return new Ring(basis.withRoots(roots), workers, attr);
  }

  /**
   * An equal ring whose operations and RNS plans share their limbs between the calling thread and
   * the executor. Such calls allocate a little. An operation uses the executor of its receiver.
   *
   * <p>A busy or closed executor only slows a call. If the executor drops tasks silently, the ring
   * goes on without it.
   */
  public Ring withExecutor(Executor executor) {
    return new Ring(basis, Workers.with(requireNonNull(executor, "executor")), attr);
  }

  /** The executor that this ring was given, if any. */
  public Optional<Executor> executor() {
    return Optional.ofNullable(workers.executor());
  }

  /** The ring of the limbs from one index up to, but not including, another. It shares tables. */
  public Ring limbs(int from, int to) {
    if (from < 0 || from >= to || to > limbCount()) {
      throw new IllegalArgumentException(
          "limbs " + from + " to " + to + " must be a nonempty range within 0 to " + limbCount());
    }
    return to - from == limbCount() ? this : over(basis.slice(from, to));
  }

  /** The RNS ring with this ring's limbs and then the other's, roots included. Their f have one degree. */
  public Ring join(Ring other) {
    requireWordLimbs();
    other.requireWordLimbs();
    if (hasDegree() != other.hasDegree() || (hasDegree() && degree() != other.degree())) {
      throw new IllegalArgumentException(
          this + " and " + other + " have different polynomial moduli");
    }
    return over(basis.join(other.basis));
  }

  private Ring over(Basis limbs) {
    return new Ring(limbs, workers, new Lazy<>(() -> {
      RingAttr rns = RingAttr.rns(limbs.moduli());
      return limbs.f() == null
          ? rns
          : rns.withPolynomialModulus(IntPolynomial.of(limbs.divisor().terms()));
    }));
  }

  /** The attribute that describes this ring. It does not record the roots or the overflow. */
  public RingAttr attr() {
    return attr.get();
  }

  /** Whether there is a polynomial modulus. */
  public boolean hasDegree() {
    return basis.f() != null;
  }

  /** The degree N of the polynomial modulus, which must exist. */
  public int degree() {
    return basis.degree();
  }

  /** Whether the polynomial modulus is x^N + 1. */
  public boolean isNegacyclic() {
    return basis.isNegacyclic();
  }

  /** Whether coefficients are residues, rather than exact integers. */
  public boolean hasModulus() {
    return basis.modulus().signum() > 0;
  }

  /** The coefficient modulus, which must exist; in an RNS ring, the product of the limbs'. */
  public BigInteger modulus() {
    if (!hasModulus()) {
      throw new IllegalArgumentException(this + " has no coefficient modulus");
    }
    return basis.modulus();
  }

  /** The number of limbs: 1 unless this is an RNS ring with all its moduli below 2^63. */
  public int limbCount() {
    return basis.size();
  }

  /** The modulus of each limb. They must be below 2^63. */
  public long[] limbModuli() {
    requireWordLimbs();
    return basis.moduli().stream().mapToLong(BigInteger::longValue).toArray();
  }

  /** The arithmetic of one limb, whose modulus must be below 2^63, for work on its {@link Poly#array}. */
  public Modulus limbModulus(int limb) {
    requireWordLimbs();
    return basis.limb(checkLimb(limb)).modulus();
  }

  private void requireWordLimbs() {
    if (!hasModulus() || basis.limb(0).q().bitLength() >= Long.SIZE) {
      throw new IllegalArgumentException(
          "this needs limb moduli below 2^63, which " + this + " lacks");
    }
  }

  int checkLimb(int limb) {
    if (limb < 0 || limb >= limbCount()) {
      throw new IllegalArgumentException(
          "limb " + limb + " must be from 0 to " + (limbCount() - 1));
    }
    return limb;
  }

  /** Whether values have an {@link NttPoly} form. Products do not need one. */
  public boolean hasNtt() {
    return basis.hasNtt();
  }

  /** The root of unity of each limb's NTT form, which must exist. */
  public long[] roots() {
    return basis.requireNtt().roots().stream().mapToLong(root -> root).toArray();
  }

  /**
   * A few lines for people: the method and backend that serve this ring now, why, and what is
   * faster.
   *
   * <p>These are the methods for a product:
   *
   * <ul>
   *   <li>x^N ± 1 with N a power of two, and a prime q with all the roots: one NTT.
   *   <li>The same, with roots for all but the last stage, such as 3329 at N = 256: an incomplete
   *       NTT. So too for a q below 2^50 that is two or three stages short, where the next method
   *       would need two primes or more.
   *   <li>Any other q up to 2^63, and 2^64: NTTs over one to three auxiliary primes of 50 bits, and
   *       then the CRT.
   *   <li>A list of coprime moduli below 2^63: limb by limb.
   *   <li>Any other q, and exact integers: NTTs over as many auxiliary primes as needed, with
   *       {@link BigInteger} coefficients.
   *   <li>Any other f: a full product, and then a fold if f has at most 25 terms, or else Newton
   *       division. With no f, the full product.
   *   <li>No direct NTT, and a transform size up to 16 for words or 2 for {@link BigInteger}:
   *       schoolbook.
   * </ul>
   */
  public String explain() {
    return Explanation.of(basis);
  }

  /** A new zero, also to write results into. */
  public Poly zero() {
    return new Poly(this, ops.zero());
  }

  /** A new zero in NTT form, which must exist. */
  public NttPoly zeroNtt() {
    basis.requireNtt();
    return new NttPoly(this, ops.zero());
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
    return new Poly(this, ops.fromLongs(coefficients));
  }

  /** The polynomial with these signed coefficients, lowest degree first, reduced modulo q and f. */
  public Poly fromBigIntegers(BigInteger... coefficients) {
    return new Poly(this, ops.fromBigIntegers(coefficients));
  }

  /** A polynomial, such as {@code IntPolynomial.parse("3 + 2x")}, reduced modulo q and f. */
  public Poly fromPolynomial(IntPolynomial polynomial) {
    Imports.checkLength(basis, polynomial.degree() + 1);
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
    return new Poly(this, ops.fromResidues(residues));
  }

  /** A copy of evaluations[limb][index], in the order of {@link NttPoly}. */
  public NttPoly fromEvaluations(long[][] evaluations) {
    basis.requireNtt();
    return new NttPoly(this, ops.fromResidues(evaluations));
  }

  /**
   * As {@link #fromEvaluations}, but on these very arrays, for code that manages its own memory. Whoever
   * writes to them vouches that each entry is below its limb's modulus when it is read.
   */
  public NttPoly wrapEvaluations(long[][] evaluations) {
    basis.requireNtt();
    Imports.checkShape(basis, evaluations);
    return new NttPoly(this, new Rows.Words(basis, evaluations.clone()));
  }

  /**
   * The scalar in [0, q) with one given signed residue per limb, in a word or RNS ring. Adding it or
   * multiplying by it acts on each limb with that limb's residue.
   */
  public BigInteger scalarFromResidues(long... residues) {
    return ops.scalar(residues);
  }

  /** Zeroes the working memory that all rings share. Memory in use is zeroed when its call ends. */
  public static void wipeScratch() {
    Scratch.wipeAll();
  }

  /**
   * Refuses a value of another ring as this library does, with a message that names both.
   *
   * @param what the name of the value
   */
  public void require(Ring actual, String what) {
    basis.require(actual.basis, what);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Ring that && basis.sameRing(that.basis);
  }

  @Override
  public int hashCode() {
    return 31 * basis.modulus().hashCode() + (hasDegree() ? degree() : 0);
  }

  @Override
  public String toString() {
    return basis.toString();
  }

  @Serial
  private Object writeReplace() {
    return new SerialForm(this);
  }

  @Serial
  private void readObject(ObjectInputStream in) throws InvalidObjectException {
    throw SerialForms.bypassed();
  }
}
