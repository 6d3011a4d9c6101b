package org.polyring.gpu.internal.scheme;

import java.math.BigInteger;
import java.util.List;
import org.polyring.gpu.internal.engine.Card;
import org.polyring.gpu.internal.engine.Key;
import org.polyring.gpu.internal.engine.KeySwitching;
import org.polyring.gpu.internal.field.Basis;
import org.polyring.gpu.internal.vulkan.Span;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.SwitchingKey;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.engine.Body;
import org.polyring.schemes.internal.keys.Encapsulation;
import org.polyring.schemes.internal.keys.KeySet;

/** The ModRaise of bootstrapping: a switch to the sparse secret, the raise, and a switch back. */
final class ModRaise {
  private final Encapsulation plans;
  private final List<SwitchingKey> keys;
  private final KeySwitching toSparse;
  private final KeySwitching toDense;

  /** The words of the guard primes, which come first in each polynomial and are left behind. */
  private final long guardWords;

  ModRaise(Card card, Chain chain, KeySet keys) {
    this.plans = keys.encapsulation();
    this.keys = keys.sparseKeys();
    this.toSparse = withOneDigit(card, plans.toSparse);
    this.toDense = withOneDigit(card, plans.toDense);
    this.guardWords = (long) chain.guard().length * chain.degree();
  }

  private static KeySwitching withOneDigit(Card card, KeySwitch plan) {
    Basis qp = Basis.of(plan.extendedRing());
    int limbs = plan.outputRing().limbCount();
    return card.switching(qp.limbs(0, limbs), qp.limbs(limbs, qp.limbs()), limbs);
  }

  void into(Step step, Body x, long before, long after, Parts out) {
    var unguarded = new Parts(step.operand(x).rows().skip(guardWords), 2);
    Parts low = new Sum(toSparse.q)
        .plus(BigInteger.valueOf(before), unused -> unguarded)
        .into(step, step.scratch(toSparse.q, 2));

    Parts lowSums = step.scratch(toSparse.qp, 2), sparse = step.scratch(toSparse.q, 2);
    Key first = step.key(keys.get(0), () -> plans.toSparse);
    toSparse.multiply(step.on(1), first, low.get(1), toSparse.narrow(low.get(0)), lowSums.each());
    modDown(step, toSparse, lowSums, sparse);

    // What has just been raised is its own single digit.
    Parts high = step.scratch(toDense.qp, 2), sums = step.scratch(toDense.qp, 2);
    step.on(2)
        .extend(
            toSparse.q,
            sparse.rows(),
            true,
            toDense.qp,
            BigInteger.valueOf(after),
            true,
            high.rows());
    Key second = step.key(keys.get(1), () -> plans.toDense);
    List<Span> inP = List.of(high.get(1).skip(toDense.q.words()));
    toDense.multiplyHoisted(
        step.on(1), second, high.get(1), inP, toDense.narrow(high.get(0)), sums.each());
    modDown(step, toDense, sums, out);
  }

  private static void modDown(Step step, KeySwitching plan, Parts sums, Parts out) {
    step.card
        .division(plan.qp, plan.q.limbs(), BigInteger.ONE)
        .apply(step.on(2), sums.rows(), true, out.rows());
  }
}
