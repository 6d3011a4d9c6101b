package org.polyring.schemes.internal.circuit;

import java.util.Arrays;
import java.util.Locale;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.algebra.Arithmetic;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.plain.Plain;
import org.polyring.schemes.internal.plain.PlainMatrix;
import org.polyring.schemes.internal.rules.CkksRules;
import org.polyring.schemes.internal.rules.Shape;
import org.polyring.schemes.internal.rules.Slots;

/**
 * The one place where the scales of CKKS are aligned. Results are steered to the scale of their level,
 * or to its square while they await a rescale, so that the terms of a sum agree whichever way they came.
 */
public final class CkksLevelling implements Levelling {
  /** The evaluator spends a level on any larger relative error in a scale. */
  private static final double EXACT = 0x1p-46;

  /** The explicit steps spend none on a smaller one. It joins the estimate instead. */
  private static final double FINE = 0x1p-22;

  /** The largest such error that is accepted where no level can remove it. */
  private static final double COARSE = 0x1p-12;

  private final CkksRules rules;

  public CkksLevelling(CkksRules rules) {
    this.rules = rules;
  }

  @Override
  public Value multiply(Arithmetic on, Value a, Value b) {
    Value x = settled(on, a), y = a.equals(b) ? x : settled(on, b);
    if (x.level() > y.level()) {
      return multiply(on, y, x);
    }
    double scale = partnerScale(x);
    Value partner = y.level() == x.level() ? y : adjust(on, y, x.level(), scale);
    Value product = on.multiply(x, partner, x.level() - 1);
    return withSignal(x, withSignal(y, product));
  }

  @Override
  public Value multiply(Arithmetic on, Value a, Plain b) {
    Value x = settled(on, a);
    return withSignal(x, on.rescale(on.multiply(x, b, partnerScale(x))));
  }

  /** It takes a level unless c is an integer. */
  public Value multiply(Arithmetic on, Value a, double c) {
    if (c == Math.rint(c)) {
      return withSignal(a, on.multiply(a, c, 1));
    }
    Value x = settled(on, a);
    rules.drowning.requireEncodable(x.shape(), c, partnerScale(x));
    Value product = withSignal(x, on.rescale(on.multiply(x, c, partnerScale(x))));
    return x.slots().kind() == Slots.Kind.TOTAL
        ? new Value(product.shape(), product.body(), new Value.Origin(on.export(x), c))
        : product;
  }

  public Value multiply(Arithmetic on, PlainMatrix matrix, Value a) {
    Value x = settled(on, a);
    return withSignal(x, MatrixProduct.of(on, matrix, partnerScale(x), x, x.level() - 1));
  }

  private Value withSignal(Value operand, Value product) {
    rules.drowning.requireSignal(operand.shape(), product.shape());
    return product;
  }

  /** The scale of the factor whose product with a, once rescaled, has the scale of its level. */
  private double partnerScale(Value a) {
    int below = rules.requireLevels(a.shape(), 1, rules.lowestLevel(), "this step");
    return rules.scale(below) * prime(a.level()) / a.scale();
  }

  @Override
  public Value toLevel(Arithmetic on, Value a, int level) {
    if (Checks.range("level", level, rules.lowestLevel(), a.level()) == a.level()) {
      return a;
    }
    return awaitsRescale(a.shape())
        ? toLevel(on, settle(on, a), level)
        : adjust(on, a, level, rules.scale(level));
  }

  @Override
  public Terms settleAndAlign(Arithmetic on, Value a, Value b) {
    Value x = confinedIfFree(on, a, b), y = confinedIfFree(on, b, a);
    return isAligned(x, y) ? new Terms(x, y) : align(on, settled(on, x), settled(on, y), EXACT);
  }

  /**
   * A total that is to be added to a shorter vector, with zero in the slots that this does not use. That
   * takes a product, so it is done only where a level was spent or will be spent anyway.
   */
  private Value confinedIfFree(Arithmetic on, Value total, Value vector) {
    Slots slots = vector.slots();
    if (total.slots().kind() != Slots.Kind.TOTAL || slots.isFull() || slots.length() == 0) {
      return total;
    }
    Value.Origin origin = total.origin();
    if (origin != null) {
      Value product = multiply(on, origin.total(), on.masks.of(origin.factor(), slots));
      return on.relabel(product, total.contents().withSlots(slots.cleaned()));
    }
    boolean spare = total.level() > Math.max(vector.level(), rules.lowestLevel())
        && !awaitsRescale(total.shape());
    if (!spare) {
      return total;
    }
    Value confined = Moves.confined(on, this, total, slots);
    return on.relabel(confined, confined.shape().withDepth(total.shape().depth()));
  }

  @Override
  public Terms align(Arithmetic on, Value a, Value b) {
    return align(on, a, b, FINE);
  }

  private Terms align(Arithmetic on, Value a, Value b, double tolerance) {
    if (isAligned(a, b)) {
      return new Terms(a, b);
    }
    boolean firstMoves = a.level() == b.level() ? a.scale() < b.scale() : a.level() > b.level();
    if (!firstMoves) {
      return align(on, b, a, tolerance).swapped();
    }
    if (a.level() == b.level()) {
      return alignScales(on, a, b, tolerance);
    }
    if (a.scale() > b.scale() * Math.sqrt(prime(a.level()))) {
      // Adjusting a product that awaits its rescale would round the factor too coarsely.
      return align(on, settle(on, a), b, tolerance);
    }
    return new Terms(adjust(on, a, b.level(), b.scale()), b);
  }

  private boolean isAligned(Value a, Value b) {
    return a.level() == b.level() && rules.isSameScale(a.scale(), b.scale());
  }

  /** At one level, where a has the smaller scale. Only explicit steps or primes lead here. */
  private Terms alignScales(Arithmetic on, Value a, Value b, double tolerance) {
    boolean spare = b.level() > rules.lowestLevel();
    if (roundingError(b.scale() / a.scale()) <= (spare ? tolerance : COARSE)) {
      return new Terms(on.sum(b.level(), b.scale()).plus(1, a).value(), b);
    }
    int below = rules.requireLevels(b.shape(), 1, rules.lowestLevel(), "aligning two scales");
    double scale = awaitsRescale(b.shape()) ? scaleNear(b.scale(), below) : rules.scale(below);
    Value x = adjust(on, a, below, scale), y = adjust(on, b, below, scale);
    return new Terms(x, on.relabel(y, y.shape().withDepth(y.shape().depth() + 1)));
  }

  /** The same values at a lower level, and at exactly this scale. */
  public Value adjust(Arithmetic on, Value a, int level, double scale) {
    Checks.range("level", level, 0, a.level() - 1);
    if (rules.isSameScale(a.scale(), rules.requireScale(scale))) {
      return on.dropTo(a, level);
    }
    if (a.level() > level + 1 && awaitsRescale(a.shape())) {
      return adjust(on, settle(on, a), level, scale);
    }
    double factor = scale * prime(level + 1) / a.scale();
    if (roundingError(factor) > COARSE) {
      throw new IllegalArgumentException(String.format(
          Locale.ROOT,
          "one prime cannot take a scale of %.1f bits to exactly %.1f; go a level lower",
          Bits.of(a.scale()),
          Bits.of(scale)));
    }
    Value x = on.rescale(on.multiply(on.dropTo(a, level + 1), rules.factor(1, factor)));
    return on.relabel(
        x,
        x.shape()
            .withScale(scale)
            .withContents(a.contents())
            .withDepth(a.shape().depth()));
  }

  private static double roundingError(double factor) {
    return Math.abs(factor - Math.rint(factor)) / factor;
  }

  /** Whether the scale is nearer to that of a product than to its level's, with a level to spare. */
  public boolean awaitsRescale(Shape a) {
    return a.level() > rules.lowestLevel()
        && a.scale() > rules.scale(a.level()) * Math.sqrt(prime(a.level()));
  }

  /** a itself, unless its scale would leave a factor too few bits. */
  public Value settled(Arithmetic on, Value a) {
    return awaitsRescale(a.shape()) ? settled(on, settle(on, a)) : a;
  }

  /** A level lower, and as near to the scale of that level as an integer takes it. */
  private Value settle(Arithmetic on, Value a) {
    double factor = Math.rint(rules.scale(a.level() - 1) * prime(a.level()) / a.scale());
    return on.rescale(factor > 1 ? on.multiply(a, rules.factor(1, factor)) : a);
  }

  /** The scale of a level or its square, if either is near a nominal one, and otherwise that. */
  public double scaleNear(double nominal, int level) {
    double scale = rules.scale(level);
    return near(nominal, scale, scale * scale);
  }

  /**
   * A scale near a nominal one for a factor of a. The product has the square of its level's scale, or
   * has that of the next level once it is rescaled.
   */
  public double factorScaleNear(double nominal, Shape a) {
    double here = rules.scale(a.level());
    double below = rules.scale(Math.max(0, a.level() - 1));
    return near(nominal, here * here / a.scale(), below * below * prime(a.level()) / a.scale());
  }

  /** The first candidate within a factor of two of a scale, or else that scale. */
  private static double near(double scale, double... candidates) {
    return Arrays.stream(candidates)
        .filter(candidate -> candidate > scale / 2 && candidate < 2 * scale)
        .findFirst()
        .orElse(scale);
  }

  private double prime(int level) {
    return (double) rules.chain.prime(level);
  }
}
