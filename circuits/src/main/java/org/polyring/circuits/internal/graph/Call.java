package org.polyring.circuits.internal.graph;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.polyring.circuits.internal.lower.Fit;
import org.polyring.circuits.internal.lower.Matrix;
import org.polyring.circuits.internal.lower.Numbers;
import org.polyring.circuits.internal.lower.Ranges;
import org.polyring.circuits.internal.program.Slots;
import org.polyring.schemes.Range;

/** One call of the user's. It checks the arguments, works out ranges, and adds steps under one name. */
public final class Call {
  /** A product of two such values, times a length, is still far from the largest double. */
  private static final double MAX_MAGNITUDE = 0x1p300;

  private final Trace trace;
  private final String name;

  Call(Trace trace, String name) {
    this.trace = trace;
    this.name = name;
  }

  public Node input(int length, double low, double high) {
    return step(new Arithmetic.Input(), requireLength(length), declared(low, high));
  }

  public void output(Node x, double error) {
    trace.add(new Graph.Output(x, positive("error", error), "the " + name));
  }

  public Node shift(Node x, double... terms) {
    return affine(x, Numbers.ONE, numbers(terms));
  }

  public Node scale(Node x, double... factors) {
    return affine(x, numbers(factors), Numbers.ZERO);
  }

  public Node divide(Node x, double divisor) {
    if (divisor == 0) {
      throw refusal("the divisor is zero");
    }
    return scale(x, 1 / divisor);
  }

  private Node affine(Node x, Numbers weights, Numbers shift) {
    int length = common(x.length(), Math.max(weights.length(), shift.length()));
    Range range = Ranges.sum(Ranges.product(x.range(), weights.range()), shift.range());
    return step(new Arithmetic.Affine(weights, shift), length, range, x);
  }

  /** The same number in the place of each value. */
  private Node constant(Node x, double number) {
    return affine(x, Numbers.ZERO, Numbers.of(number));
  }

  public Node sum(Node a, Node b) {
    Range range = Ranges.sum(a.range(), b.range());
    return step(new Arithmetic.Sum(), common(a.length(), b.length()), range, a, b);
  }

  public Node difference(Node a, Node b) {
    return sum(a, scale(b, -1));
  }

  public Node product(Node a, Node b) {
    Range range =
        a.index() == b.index() ? Ranges.square(a.range()) : Ranges.product(a.range(), b.range());
    return step(new Arithmetic.Product(), common(a.length(), b.length()), range, a, b);
  }

  public Node total(Node x, double... factors) {
    Numbers weights = numbers(factors);
    if (common(x.length(), weights.length()) != x.length()) {
      return total(scale(x, factors), 1);
    }
    Range range = Ranges.weighted(x.range(), weights, x.length());
    return step(new Arithmetic.Total(weights), 1, range, x);
  }

  public Node mean(Node x) {
    return step(new Arithmetic.Total(Numbers.of(1.0 / x.length())), 1, x.range(), x);
  }

  /** The mean square less the squared mean, both around the middle of the range, where they are smallest. */
  public Node variance(Node x) {
    Node centred = shift(x, -Ranges.middle(x.range())), mean = mean(centred);
    Node squares = mean(product(centred, centred));
    var range = new Range(0, squares.range().high());
    return step(new Arithmetic.Sum(), 1, range, squares, scale(product(mean, mean), -1));
  }

  public Node times(double[][] rows, Node x) {
    for (int i = 0; i < rows.length; i++) {
      if (rows[i].length != x.length()) {
        throw refusal(
            "row %d of the matrix has %d entries, but there are %d values; each row gives one result"
                .formatted(i, rows[i].length, x.length()));
      }
      requireFinite(rows[i], " of row " + i);
    }
    var matrix = new Matrix(requireLength(rows.length), x.length(), i -> rows[i]);
    return step(new Arithmetic.Times(matrix), rows.length, matrix.range(x.range()), x);
  }

  public Node assume(Node x, double low, double high) {
    Range claim = declared(low, high), known = x.range();
    if (claim.low() > known.high() || claim.high() < known.low()) {
      throw refusal("the values lie in %s, so none can be in %s".formatted(known, claim));
    }
    var range = new Range(Math.max(low, known.low()), Math.min(high, known.high()));
    return range.equals(known) ? x : step(new Arithmetic.Assume(), x.length(), range, x);
  }

  public Node isPositive(Node x, double gap) {
    if (positive("gap", gap) > x.range().magnitude() * (1 + 0x1p-40)) {
      throw refusal(
          "the gap is %s, but no value can be farther than %s from what it is compared with"
              .formatted(gap, x.range().magnitude()));
    }
    return step(new Approximations.IsPositive(gap), x.length(), Ranges.UNIT, x);
  }

  public Node argmax(Node x, double gap) {
    if (positive("gap", gap) > Ranges.width(x.range()) * (1 + 0x1p-40) && x.length() > 1) {
      throw refusal("the gap is %s, but all values lie in %s".formatted(gap, x.range()));
    }
    return x.length() == 1
        ? constant(x, 1)
        : step(new Approximations.Argmax(gap), x.length(), Ranges.UNIT, x);
  }

  public Node largest(Node x) {
    return x.length() == 1 || Ranges.width(x.range()) == 0
        ? mean(x)
        : step(new Approximations.Largest(), 1, x.range(), x);
  }

  public Node larger(Node a, Node b) {
    if (a.range().low() >= b.range().high() || b.range().low() >= a.range().high()) {
      return a.range().low() >= b.range().high() ? sum(a, scale(b, 0)) : larger(b, a);
    }
    Range range = Ranges.max(a.range(), b.range());
    return step(new Approximations.Larger(), common(a.length(), b.length()), range, a, b);
  }

  public Node relu(Node x) {
    if (x.range().low() >= 0 || x.range().high() <= 0) {
      return x.range().low() >= 0 ? x : constant(x, 0);
    }
    return step(new Approximations.Relu(), x.length(), new Range(0, x.range().high()), x);
  }

  public Node abs(Node x) {
    if (x.range().low() >= 0 || x.range().high() <= 0) {
      return x.range().low() >= 0 ? x : scale(x, -1);
    }
    return step(new Approximations.Abs(), x.length(), Ranges.abs(x.range()), x);
  }

  public Node inverse(Node x) {
    if (x.range().contains(0)) {
      throw refusal(
          "it would divide by values in %s, which holds zero; keep them away from it with assume(low, high)"
              .formatted(x.range()));
    }
    return apply(x, value -> 1 / value);
  }

  public Node sqrt(Node x) {
    if (x.range().low() < 0) {
      throw refusal(
          "the values lie in %s, and so may be negative; if they are not, say so with assume(0, high)"
              .formatted(x.range()));
    }
    return apply(x, Math::sqrt);
  }

  public Node apply(Node x, DoubleUnaryOperator function) {
    Range range;
    try {
      range = Fit.image(function, x.range());
    } catch (IllegalArgumentException notFinite) {
      throw new IllegalArgumentException("in " + name + ", " + notFinite.getMessage(), notFinite);
    }
    return Ranges.width(range) == 0
        ? constant(x, range.low())
        : step(new Approximations.Apply(function), x.length(), range, x);
  }

  private Node step(Op op, int length, Range range, Node... operands) {
    if (range.magnitude() > MAX_MAGNITUDE) {
      throw refusal("the values could pass 2^300; narrow the ranges before it with assume");
    }
    return trace.add(name, op, List.of(operands), length, range);
  }

  private int common(int a, int b) {
    if (a != b && a != 1 && b != 1) {
      throw refusal(
          "the lengths are %d and %d, but they must be equal, or one must be 1".formatted(a, b));
    }
    return Math.max(a, b);
  }

  private int requireLength(int length) {
    if (length < 1 || length > Slots.MAX_LENGTH) {
      throw refusal(
          "the length is %d, but must be from 1 to %d".formatted(length, Slots.MAX_LENGTH));
    }
    return length;
  }

  private Range declared(double low, double high) {
    if (!(low <= high && Math.abs(low) <= MAX_MAGNITUDE && Math.abs(high) <= MAX_MAGNITUDE)) {
      throw refusal("the range is [%s, %s], but its ends must be in rising order, and within ±2^300"
          .formatted(low, high));
    }
    return new Range(low, high);
  }

  private double positive(String what, double number) {
    if (!(number > 0 && Double.isFinite(number))) {
      throw refusal("the %s is %s, but must be positive and finite".formatted(what, number));
    }
    return number;
  }

  private Numbers numbers(double[] values) {
    requireLength(values.length);
    requireFinite(values, "");
    return Numbers.of(Arrays.copyOf(values, values.length));
  }

  private void requireFinite(double[] values, String where) {
    for (int i = 0; i < values.length; i++) {
      if (!(Math.abs(values[i]) <= MAX_MAGNITUDE)) {
        throw refusal(
            "number %d%s is %s, but must be within ±2^300".formatted(i, where, values[i]));
      }
    }
  }

  private IllegalArgumentException refusal(String reason) {
    return new IllegalArgumentException("in " + name + ", " + reason);
  }
}
