package org.polyring.schemes.internal.bootstrap;

import java.util.List;
import java.util.Locale;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.algebra.Arithmetic;
import org.polyring.schemes.internal.algebra.Scope;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.circuit.CkksLevelling;
import org.polyring.schemes.internal.rules.CkksRules;
import org.polyring.schemes.internal.rules.Contents;
import org.polyring.schemes.internal.rules.Shape;
import org.polyring.schemes.internal.rules.Slots;

/**
 * A bootstrap, whole or by stages, for one call.
 *
 * <p>The {@link Stages} read their inputs at fixed scales. How far the true scale is from that is its
 * drift, which each stage hands on. The estimate of each result is the one that the {@link Budget} was
 * made for: step by step, it would have to assume the worst slope at each double angle.
 */
public final class Bootstrap {
  private final Arithmetic on;
  private final BootstrapPlan plan;
  private final CkksRules rules;
  private final Layout layout;
  private final Stages stages;

  public Bootstrap(Arithmetic on, BootstrapPlan plan) {
    this.on = on;
    this.plan = plan;
    rules = plan.rules;
    layout = plan.layout;
    on.keys.requireBootstrapping(plan.workingBytes());
    stages = plan.stages.get();
  }

  /** Encodes the matrices, unless that is done. */
  public void prepare() {
    stages.prepare(on);
  }

  /**
   * The values of x, at the plan's level. Real values lose the imaginary parts in which decryption sees their
   * error only while the estimate proves that error small.
   */
  public Value apply(Value x) {
    Shape refreshed = refreshed(x.shape());
    // The imaginary parts would keep half of the last rounding, and the real parts get all the
    // rest.
    double ratioBits = refreshed.noise().deviationBits() - plan.rounding().deviationBits();
    int unseenBits = (int) Math.ceil(ratioBits + 0.5);
    return x.contents().isReal() && rules.drowning.canAfford(refreshed, unseenBits)
        ? applyToReals(x, unseenBits)
        : inStages(x);
  }

  /** The same for real values whose error the caller answers for. */
  public Value applyToReals(Value x) {
    if (!x.contents().isReal()) {
      throw new IllegalArgumentException("these values may be complex; call bootstrap for them");
    }
    return applyToReals(x, x.shape().unseenBits());
  }

  private Value applyToReals(Value input, int unseenBits) {
    Value x = lowered(input);
    int lowest = rules.lowestLevel();
    if (!layout.hasRealPath() || !rules.isSameScale(x.scale(), rules.scale(lowest))) {
      return inStages(x);
    }
    rules.requireParts(input.shape(), plan.range(), "a bootstrap");
    Value result = on.dropTo(stages.realParts(on, on.dropTo(x, lowest)), plan.level());
    return on.relabel(result, refreshed(x.shape()).withUnseenBits(unseenBits));
  }

  private Value inStages(Value x) {
    Scope scope = on.scope();
    List<Value> halves = scope.keep(coeffsToSlots(modRaise(x)));
    Value result = slotsToCoeffs(scope.keep(halves.stream().map(this::evalMod).toList()));
    return on.relabel(result, x.contents());
  }

  /** The shape of a whole bootstrap's result. */
  private Shape refreshed(Shape x) {
    double scale = rules.scale(plan.level());
    NoiseEstimate noise = x.noise()
        .shift(Bits.of(scale / x.scale()))
        .plusIndependent(plan.noise(scale))
        .plusIndependent(plan.rounding());
    return x.withLevel(plan.level()).withScale(scale).withNoise(noise).withDepth(0);
  }

  public Value modRaise(Value input) {
    Value x = lowered(input);
    rules.requireParts(input.shape(), plan.range(), "a bootstrap");
    long multiplier = Math.round(stages.messageScale / x.scale());
    double drift = x.scale() * (double) multiplier / stages.messageScale;
    return label(
        stages.modRaise(on, x, multiplier),
        stages.raisedScale * drift,
        x,
        0,
        2.0 * rules.slotCount() * raisedCoefficient());
  }

  /** x at a scale that an integer takes to the message scale, or as near as its level allows. */
  private Value lowered(Value x) {
    int level = rules.lowestLevel();
    rules.keyed(x.shape(), 2, on.keys.fingerprint());
    Checks.range("the level", x.level(), level, rules.chain.topLevel());
    var levelling = new CkksLevelling(rules);
    Value settled = levelling.settled(on, x);
    double ratio = stages.messageScale / settled.scale();
    if (settled.level() > level && !rules.isSameScale(ratio, Math.rint(ratio))) {
      return levelling.adjust(on, settled, level, rules.scale(level));
    }
    // With no prime to spare, the nearest integer must do, and the result's scale takes the rest.
    if (ratio < 0.75) {
      throw new IllegalArgumentException(String.format(
          Locale.ROOT,
          "a scale of %.1f bits is too large to bootstrap at level %d, which takes %.1f; bootstrap a level sooner",
          Bits.of(settled.scale()),
          level,
          Bits.of(stages.messageScale)));
    }
    return settled;
  }

  public List<Value> coeffsToSlots(Value raised) {
    double drift = drift(raised, layout.raisedLevel, stages.raisedScale, "modRaise");
    return stages.coeffsToSlots(on, raised).stream()
        .map(half ->
            label(half, stages.coefficientScale * drift, raised, -sumBits(), raisedCoefficient()))
        .toList();
  }

  public Value evalMod(Value half) {
    double drift = drift(half, layout.coefficientLevel, stages.coefficientScale, "coeffsToSlots");
    Value reduced = label(
        stages.evalMod(on, half),
        stages.reducedScale * drift,
        half,
        0,
        Math.sqrt(2) * plan.range());
    NoiseEstimate added = plan.noise(reduced.scale()).shift(-sumBits());
    return on.relabel(reduced, rules.noisier(reduced.shape(), added));
  }

  public Value slotsToCoeffs(List<Value> reduced) {
    int count = layout.isSparse() ? 1 : 2;
    Checks.range("the number of ciphertexts", reduced.size(), count, count);
    Value first = reduced.get(0), last = reduced.get(count - 1);
    double drift = drift(first, layout.reducedLevel, stages.reducedScale, "evalMod");
    drift(last, layout.reducedLevel, stages.reducedScale, "evalMod");
    if (!rules.isSameScale(first.scale(), last.scale())) {
      throw new IllegalArgumentException(
          "the two halves differ in scale; take both from one raise");
    }
    double scale = rules.scale(plan.level()) * (rules.isSameScale(1, drift) ? 1 : drift);
    // Shared primes may be more than the stages use up.
    Value decoded = on.dropTo(stages.slotsToCoeffs(on, reduced), plan.level());
    Value result = label(decoded, scale, first, sumBits(), plan.range());
    return on.relabel(result, rules.noisier(result.shape(), plan.rounding()));
  }

  private double drift(Value x, int level, double scale, String stage) {
    rules.keyed(x.shape(), 2, on.keys.fingerprint());
    double drift = x.scale() / scale;
    if (x.level() != level || drift < 0.5 || drift > 2) {
      throw new IllegalArgumentException(String.format(
          Locale.ROOT,
          "this stage takes what %s gives, at level %d and scale 2^%.1f, but this is at level %d and scale 2^%.1f",
          stage,
          level,
          Bits.of(scale),
          x.level(),
          Bits.of(x.scale())));
    }
    return drift;
  }

  /**
   * A stage's result at its true scale, with the error of the stage's input times 2^gainBits, and with
   * values up to a magnitude.
   */
  private Value label(Value result, double scale, Value input, double gainBits, double magnitude) {
    Shape shape = input
        .shape()
        .withLevel(result.level())
        .withScale(scale)
        .withNoise(input.noise().shift(Bits.of(scale / input.scale()) + gainBits))
        .withContents(Contents.complex(magnitude, Slots.all(rules.slotCount())))
        .withDepth(0);
    return on.relabel(result, shape);
  }

  /** The largest coefficient of the message, with its multiple of the period. */
  private double raisedCoefficient() {
    return plan.period() * (plan.overflowBound() + 1);
  }

  /** A slot has sqrt(2n) times the error of a coefficient. */
  private double sumBits() {
    return Bits.of(2.0 * rules.slotCount()) / 2;
  }
}
