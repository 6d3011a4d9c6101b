package org.polyring.gpu.internal.scheme;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import org.polyring.gpu.internal.engine.Card;
import org.polyring.gpu.internal.engine.Division;
import org.polyring.gpu.internal.engine.KeySwitching;
import org.polyring.gpu.internal.field.Basis;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.rules.Tensoring;

/** The bases and plans of a chain's levels on one card. They are made on first use, under the door's lock. */
final class Levels {
  /** Beside a key and its digits, a key switch holds no more polynomials than this. */
  private static final int SWITCH_POLYNOMIALS = 12;

  /** The most of any other step: a matrix's eight baby steps with their diagonals, or a product of BFV. */
  private static final int STEP_POLYNOMIALS = 32;

  /** Regions that stay cut the memory into pieces, so a step can count on this fraction of it. */
  private static final double USABLE = 2 / 3.0;

  private final Chain chain;
  private final Tensoring tensoring;
  private final Card card;
  private final Basis top;
  private final Basis special;

  /** BFV's, for the top level; in the other schemes it has no limbs. */
  private final Basis auxiliary;

  private final Map<Integer, KeySwitching> switchings = new HashMap<>();
  private final Map<Integer, ScaledProduct> scaledProducts = new HashMap<>();

  /** Refuses a chain that the kernels do not serve, or whose largest step does not fit the card. */
  Levels(Card card, Chain chain, Tensoring tensoring) {
    this.card = card;
    this.chain = chain;
    this.tensoring = tensoring;
    this.top = Basis.of(chain.ring(chain.topLevel()));
    this.special = Basis.of(chain.plans().special());
    this.auxiliary = tensoring.kind() == Tensoring.Kind.TIMES_T_OVER_Q
        ? ScaledProduct.auxiliary(top, tensoring.t())
        : top.limbs(0, 0);
    Basis wide = top.join(special), all = wide.join(auxiliary);
    int polynomials =
        Math.max(STEP_POLYNOMIALS, 3 * chain.digitCount(chain.topLevel()) + SWITCH_POLYNOMIALS);
    long twiddles = card.tables.twiddleWords(all);
    card.gpu.requireRoom(
        "one step with these parameters", twiddles + (long) (polynomials * wide.words() / USABLE));
    card.gpu.requireBuffer(
        "a ciphertext with these parameters",
        Math.max(2 * wide.words(), 3 * top.join(auxiliary).words()));
    card.tables.prepare(all);
  }

  Basis basis(int level) {
    return switching(level).q;
  }

  Basis wideBasis(int level) {
    return switching(level).qp;
  }

  KeySwitching switching(int level) {
    return switchings.computeIfAbsent(
        level,
        unused -> card.switching(
            top.limbs(0, chain.limbs(level)), special, chain.special().limbsPerDigit()));
  }

  /** From a basis that begins with a level's limbs, down to that level. */
  Division division(Basis from, int to) {
    return card.division(from, chain.limbs(to), BigInteger.ONE);
  }

  ScaledProduct scaledProduct(int level) {
    return scaledProducts.computeIfAbsent(
        level, unused -> new ScaledProduct(basis(level), auxiliary, tensoring.t()));
  }
}
