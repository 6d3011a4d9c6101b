package org.polyring.internal.limb;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.Lazy;
import org.polyring.internal.modular.Divisor;
import org.polyring.internal.modular.Domain;
import org.polyring.internal.modular.PolynomialRing;
import org.polyring.ntt.Modulus;
import org.polyring.ntt.NttPrimes;
import org.polyring.ntt.internal.Interner;
import org.polyring.ntt.internal.Reducer;
import org.polyring.ntt.internal.elementwise.Elementwise;
import org.polyring.ntt.internal.transform.Transform;
import org.polyring.ntt.internal.transform.Transforms;

/**
 * One modulus of a basis, with f reduced modulo it, a root of unity, and the tables for them, which
 * are built on first use. Limbs are interned, so equal ones are the same object.
 */
public final class Limb {
  private static final Interner<Limb> LIMBS = new Interner<>();
  private static final AtomicLong IDS = new AtomicLong();

  /** Names this limb in a key that must not keep it alive. */
  final long id = IDS.incrementAndGet();
  /** This limb with the default root. */
  final Limb plain;

  final Lazy<PolynomialRing<long[]>> words;
  final Lazy<PolynomialRing<BigInteger[]>> big;
  public final Lazy<Elementwise> arrays =
      new Lazy<>(() -> new Elementwise(new Reducer(modulus().value())));
  final Lazy<Boolean> prime;
  private final BigInteger q;
  private final @Nullable Divisor f;
  private final Lazy<Modulus> modulus;
  private final Lazy<Long> root;
  private final Lazy<Transform> transform = new Lazy<>(() -> newTransform(degree()));
  private final Map<Integer, Transform> compact = new ConcurrentHashMap<>();

  private Limb(BigInteger q, @Nullable Divisor f) {
    this.q = q;
    this.f = f;
    plain = this;
    root = new Lazy<>(() -> NttPrimes.smallestRoot(order(), q.longValue()));
    words = new Lazy<>(() -> PolynomialRing.of(Domain.words(q), f));
    big = new Lazy<>(() -> PolynomialRing.of(Domain.big(q), f));
    modulus = new Lazy<>(() -> Modulus.of(q.longValueExact()));
    prime = new Lazy<>(() -> q.bitLength() < Long.SIZE && NttPrimes.isPrime(q.longValue()));
  }

  private Limb(Limb plain, long root) {
    this.plain = plain;
    this.root = new Lazy<>(() -> root);
    q = plain.q;
    f = plain.f;
    words = plain.words;
    big = plain.big;
    modulus = plain.modulus;
    prime = plain.prime;
  }

  /** The limb with the default root, which is the smallest. A q of zero means exact integers. */
  static Limb of(BigInteger q, @Nullable Divisor f) {
    return LIMBS.get(Arrays.asList(q, f), () -> new Limb(q, f));
  }

  /** This limb with a root of the right order. */
  Limb withRoot(long chosen) {
    return chosen == plain.root()
        ? plain
        : LIMBS.get(Arrays.asList(q, f, chosen), () -> new Limb(plain, chosen));
  }

  public BigInteger q() {
    return q;
  }

  /** Arithmetic modulo q, which must be below 2^63. */
  public Modulus modulus() {
    return modulus.get();
  }

  /** Any integer modulo q, which must be below 2^63. */
  public long residue(BigInteger x) {
    return x.mod(q).longValueExact();
  }

  /** This and the transforms exist only in a basis that has an NTT. */
  public long root() {
    return root.get();
  }

  public Transform transform() {
    return transform.get();
  }

  /** The transform for polynomials in x^(N/length). It gives each of their evaluations once. */
  Transform transform(int length) {
    return length == degree() ? transform() : compact.computeIfAbsent(length, this::newTransform);
  }

  private Transform newTransform(int length) {
    int k = degree() / length;
    return Transforms.of(
        length, q.longValue(), isCyclic(), modulus().power(root(), k), order() / k);
  }

  private int degree() {
    return requireNonNull(f).degree();
  }

  /** Modulo 2, x - 1 is spelt x + 1, but has only the cyclic transform. */
  private boolean isCyclic() {
    return requireNonNull(f).kind() == Divisor.Kind.CYCLIC || q.equals(BigInteger.TWO);
  }

  private int order() {
    return Transform.orderNeeded(degree(), isCyclic());
  }
}
