package org.polyring.rns;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.RingElement;
import org.polyring.internal.Limits;
import org.polyring.internal.Workers;
import org.polyring.internal.limb.Basis;
import org.polyring.internal.plan.Operands;
import org.polyring.internal.plan.Words;
import org.polyring.ntt.internal.Scratch;
import org.polyring.rns.KeyProduct.Call;

/**
 * Hybrid key switching from Q, with a special modulus P (Han and Ki, 2020).
 *
 * <p>The limbs of Q form groups, of which the last may be short. Digit i of x is its centred
 * residue modulo group i. A {@link SwitchingKey} has one row per digit, in {@link #keyRing()}: row i
 * encrypts {@code gadget().get(i) * s'} under s, as two polynomials. Then {@code apply(x,
 * key)} encrypts {@code x * s'} under s: its entry c is the sum over i of digit i times {@code
 * key[i][c]}, divided by P and rounded. Every step is exact.
 *
 * <p>{@code apply} does all this in one call, with about one transform per limb of QP for each digit
 * and each entry. For hoisting, the steps are also separate: {@link #decompose(NttPoly)} once,
 * {@link #multiply(List, SwitchingKey)} for each rotation, any sums in QP, and {@link #modDown()}.
 *
 * <p>Immutable and thread-safe.
 *
 * <p>With L limbs, K special limbs and d digits, a whole switch takes (d + 2)(L + K) transforms,
 * with or without a rescale. Of those, the decomposition takes d(L + K), and the division of each
 * entry L + K.
 */
public final class KeySwitch {
  final KeyShape shape;
  private final Ring ring;
  private final Ring special;
  private final Ring extended;
  private final Ring keyRing;
  private final @Nullable Ring plaintextRing;

  private final ModUp modUp;
  private final KeyProduct product;

  /** By the number of limbs of Q that go with P. */
  private final Map<Integer, WholeSwitch> switches = new ConcurrentHashMap<>();

  private KeySwitch(
      Ring ring, Ring special, Ring keyRing, int limbsPerDigit, @Nullable Ring plaintextRing) {
    this.ring = ring;
    this.special = special;
    this.extended = ring.executor()
        .or(special::executor)
        .map(ring::withExecutor)
        .orElse(ring)
        .join(special);
    this.keyRing = keyRing;
    this.plaintextRing = plaintextRing;

    Basis q = Words.basis(ring), qp = Words.basis(extended);
    Workers workers = Words.workers(extended);
    this.modUp = new ModUp(q, qp, limbsPerDigit, workers);
    this.product = new KeyProduct(q, qp, workers);
    this.shape =
        new KeyShape(extended, special.limbCount(), limbsPerDigit, modDown().plaintextModulus());
  }

  /**
   * Plans key switching at the top level. The noise stays small if P is about as large as a group.
   *
   * @param ring the ring modulo Q, with a negacyclic NTT
   * @param special the ring modulo P, with a negacyclic NTT and other primes
   * @param limbsPerDigit 1 for SEAL's method; for {@code dnum} digits, ceil(limbs of Q / dnum)
   */
  public static KeySwitch of(Ring ring, Ring special, int limbsPerDigit) {
    KeySwitch plan = unannounced(ring, special, limbsPerDigit);
    plan.modUp.announce();
    return plan;
  }

  /** For a chain, whose owner may only make keys: the warm-up waits for the first switch. */
  static KeySwitch unannounced(Ring ring, Ring special, int limbsPerDigit) {
    Bases.requireSameDegree(ring, special);
    Bases.requireNtt(ring);
    Bases.requireNtt(special);
    requireLimbs("limbsPerDigit", limbsPerDigit, ring);
    return new KeySwitch(ring, special, ring.join(special), limbsPerDigit, null);
  }

  /** The plan for the first {@code limbs} limbs of Q. It takes the same keys as this one. */
  public KeySwitch atLevel(int limbs) {
    requireLimbs("limbs", limbs, ring);
    return new KeySwitch(
        ring.limbs(0, limbs), special, keyRing, shape.limbsPerDigit, plaintextRing);
  }

  /**
   * BGV's variant of this plan, which divides by P as {@link Rescale#preserving} does. The gadget
   * carries a factor P, so the plaintext needs no correction.
   */
  public KeySwitch preserving(Ring plaintextRing) {
    return new KeySwitch(ring, special, keyRing, shape.limbsPerDigit, plaintextRing);
  }

  /** The ring modulo Q, of the inputs and the results. */
  public Ring outputRing() {
    return ring;
  }

  /** The ring modulo QP at this level, of digits and of products before {@link #modDown()}. */
  public Ring extendedRing() {
    return extended;
  }

  /** The ring modulo QP at the top level, of keys. */
  public Ring keyRing() {
    return keyRing;
  }

  /** The number of digits at this level. Further rows of a key are ignored. */
  public int digitCount() {
    return modUp.digitCount();
  }

  /**
   * For each digit, P times the integer in [0, Q) that is 1 modulo its group and 0 modulo the
   * others. Make keys with the top level's.
   */
  public List<BigInteger> gadget() {
    return IntStream.range(0, digitCount())
        .mapToObj(i -> modUp.idempotent(i).multiply(special.modulus()))
        .toList();
  }

  /** Refuses a key that was not made with this plan, at this level or a higher one. */
  public void require(SwitchingKey key) {
    key.shape.requireServes(shape, "the key", "the plan");
  }

  /** The division by P, from the extended ring to the output ring. */
  public Rescale modDown() {
    return whole(0).modDown();
  }

  /** As {@link #modDownAndRescale(int)}, by one limb. */
  public Rescale modDownAndRescale() {
    return modDownAndRescale(1);
  }

  /**
   * The division by P and by the last limbs of Q at once. It rounds once, and saves a transform for
   * each limb that stays. In BGV, the plaintext is divided by those limbs of Q, and not by P.
   */
  public Rescale modDownAndRescale(int limbs) {
    return whole(limbs).modDown();
  }

  /** The switch that drops so many limbs of Q with P. */
  private WholeSwitch whole(int limbs) {
    WholeSwitch whole = switches.get(limbs);
    if (whole == null) {
      if (limbs < 0 || limbs >= ring.limbCount()) {
        throw new IllegalArgumentException(
            "cannot drop %d of the %d limbs of Q: at least one must stay"
                .formatted(limbs, ring.limbCount()));
      }
      Rescale modDown = Rescale.of(extended, special.limbCount() + limbs);
      whole = new WholeSwitch(
          modUp, plaintextRing == null ? modDown : modDown.preserving(plaintextRing));
      switches.put(limbs, whole);
    }
    return whole;
  }

  /** As {@link #apply(NttPoly, SwitchingKey)}, on coefficients. */
  public List<Poly> apply(Poly x, SwitchingKey key) {
    return apply(x, key, List.of(ring.zero(), ring.zero()));
  }

  /** Writes {@link #apply(Poly, SwitchingKey)} into {@code out} and returns that. */
  public List<Poly> apply(Poly x, SwitchingKey key, List<Poly> out) {
    return switchInto(Poly.class, x, open(key, out), whole(0), out);
  }

  /** Returns the switch of x(X^g), for the key's g, as two entries. */
  public List<NttPoly> apply(NttPoly x, SwitchingKey key) {
    return apply(x, key, zeros(ring, 2));
  }

  /** Writes {@link #apply(NttPoly, SwitchingKey)} into {@code out} and returns that. */
  public List<NttPoly> apply(NttPoly x, SwitchingKey key, List<NttPoly> out) {
    return switchInto(NttPoly.class, x, open(key, out), whole(0), out);
  }

  /**
   * Writes the switch of x(X^g) plus one or two addends into {@code out} and returns that. To
   * relinearize (c0, c1, c2), x is c2 and the addends are c0 and c1.
   */
  public List<NttPoly> applyAdd(
      NttPoly x, SwitchingKey key, List<NttPoly> addends, List<NttPoly> out) {
    return switchInto(NttPoly.class, x, open(key, out).adding(addends, ring), whole(0), out);
  }

  /** As {@link #applyAdd}, divided down to the lower level of {@code out} by {@link #modDownAndRescale(int)}. */
  public List<NttPoly> applyAddAndRescale(
      NttPoly x, SwitchingKey key, List<NttPoly> addends, List<NttPoly> out) {
    Call call = open(key, out).adding(addends, ring);
    int dropped = Math.max(1, ring.limbCount() - out.get(0).ring().limbCount());
    return switchInto(NttPoly.class, x, call, whole(dropped), out);
  }

  /**
   * Applies the key's automorphism to the ciphertext (c0, c1), and switches it back to its secret:
   * c0(X^g) plus the switch of c1(X^g). Writes {@code out} and returns that.
   */
  public List<NttPoly> automorphism(NttPoly c0, NttPoly c1, SwitchingKey key, List<NttPoly> out) {
    ring.require(c1.ring(), "c1");
    return switchInto(NttPoly.class, c1, open(key, out).rotating(c0, ring), whole(0), out);
  }

  private <T extends RingElement> List<T> switchInto(
      Class<T> form, T x, Call call, WholeSwitch whole, List<T> out) {
    try (Scratch scratch = Scratch.open();
        call) {
      long[][] result = Operands.outputs(out, form, whole.modDown().outputRing(), scratch);
      whole.apply(Operands.rows(x, ring, "x", scratch), Form.of(x), call, result, scratch);
    }
    return out;
  }

  /** Returns the digits of {@code x} in the extended ring (ModUp); at most 1 GiB in all. */
  public List<NttPoly> decompose(Poly x) {
    return decompose(x, newDigits());
  }

  /** Writes the digits of {@code x} into {@code out} and returns that. */
  public List<NttPoly> decompose(Poly x, List<NttPoly> out) {
    return decomposeInto(x, out);
  }

  /** Returns the digits of {@code x} in the extended ring (ModUp); at most 1 GiB in all. */
  public List<NttPoly> decompose(NttPoly x) {
    return decompose(x, newDigits());
  }

  /** Writes the digits of {@code x} into {@code out} and returns that. */
  public List<NttPoly> decompose(NttPoly x, List<NttPoly> out) {
    return decomposeInto(x, out);
  }

  private List<NttPoly> decomposeInto(RingElement x, List<NttPoly> out) {
    Bases.requireSize(out, digitCount(), "out");
    try (Scratch scratch = Scratch.open()) {
      long[][] rows = Operands.rows(x, ring, "x", scratch);
      modUp.decompose(
          rows, Form.of(x), Operands.outputs(out, NttPoly.class, extended, scratch), scratch);
    }
    return out;
  }

  private List<NttPoly> newDigits() {
    Limits.checkRows(
        (long) digitCount() * extended.limbCount(),
        ring.degree(),
        "the digits",
        "use more limbs per digit, or apply, which stores none");
    return zeros(extended, digitCount());
  }

  /**
   * Returns the product of the key with the digits of x(X^g), for the key's g, given the digits of
   * x. It is in the extended ring, and needs no transform.
   */
  public List<NttPoly> multiply(List<NttPoly> digits, SwitchingKey key) {
    return multiply(digits, key, zeros(extended, 2));
  }

  /** Writes {@link #multiply(List, SwitchingKey)} into {@code out} and returns that. */
  public List<NttPoly> multiply(List<NttPoly> digits, SwitchingKey key, List<NttPoly> out) {
    return hoisted(digits, open(key, out), out);
  }

  /** Adds {@link #multiply(List, SwitchingKey)} to {@code sums} and returns those. */
  public List<NttPoly> multiplyAdd(List<NttPoly> digits, SwitchingKey key, List<NttPoly> sums) {
    return hoisted(digits, open(key, sums).adding(sums, extended), sums);
  }

  /**
   * The hoisted {@link #automorphism(NttPoly, NttPoly, SwitchingKey, List)}, in the extended ring:
   * from {@link #scaleUp} of c0 and the digits of c1, to what awaits {@link #modDown()}.
   */
  public List<NttPoly> automorphism(
      NttPoly c0, List<NttPoly> digits, SwitchingKey key, List<NttPoly> out) {
    return hoisted(digits, open(key, out).rotating(c0, extended), out);
  }

  /**
   * The same from c1 itself, for a rotation that shares its digits with no other. They are never stored.
   */
  public List<NttPoly> automorphismBeforeModDown(
      NttPoly c0, NttPoly c1, SwitchingKey key, List<NttPoly> out) {
    try (Scratch scratch = Scratch.open();
        Call call = open(key, out).rotating(c0, extended)) {
      long[][] sums = Operands.outputs(out, NttPoly.class, extended, scratch);
      try (ModUp.Input input =
          modUp.prepare(Operands.rows(c1, ring, "c1", scratch), Form.EVALUATIONS, scratch)) {
        call.unhoisted(input, sums, scratch);
      }
    }
    return out;
  }

  private List<NttPoly> hoisted(List<NttPoly> digits, Call call, List<NttPoly> out) {
    Bases.requireSize(digits, digitCount(), "digits");
    try (Scratch scratch = Scratch.open();
        call) {
      long[][] table = Operands.rows(digits, NttPoly.class, extended, "a digit", scratch);
      call.hoisted(table, Operands.outputs(out, NttPoly.class, extended, scratch), scratch);
    }
    return out;
  }

  /** Returns P*x in the extended ring, where it can join a sum that awaits {@link #modDown()}. */
  public NttPoly scaleUp(NttPoly x) {
    return scaleUp(x, extended.zeroNtt());
  }

  /** Writes P*x into {@code out} and returns that. */
  public NttPoly scaleUp(NttPoly x, NttPoly out) {
    try (Scratch scratch = Scratch.open()) {
      product.scaleUp(
          Operands.rows(x, ring, "x", scratch), Operands.rows(out, extended, "out", scratch));
    }
    return out;
  }

  /** Checks that the key is for this plan, and that out has room for its product. */
  private Call open(SwitchingKey key, List<?> out) {
    require(key);
    Bases.requireSize(out, KeyProduct.COLUMNS, "out");
    return product.open(key);
  }

  static long requireOdd(long g) {
    if (g % 2 == 0) {
      throw new IllegalArgumentException(
          "g is %d, but must be odd; Rotations.element gives the g of a step".formatted(g));
    }
    return g;
  }

  private static List<NttPoly> zeros(Ring ring, int count) {
    return Stream.generate(ring::zeroNtt).limit(count).toList();
  }

  private static void requireLimbs(String name, int limbs, Ring ring) {
    if (limbs < 1 || limbs > ring.limbCount()) {
      throw new IllegalArgumentException("%s is %d, but must be from 1 to the ring's %d limbs"
          .formatted(name, limbs, ring.limbCount()));
    }
  }
}
