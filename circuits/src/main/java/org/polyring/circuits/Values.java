package org.polyring.circuits;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import org.polyring.circuits.internal.graph.Call;
import org.polyring.circuits.internal.graph.Node;
import org.polyring.circuits.internal.graph.Trace;
import org.polyring.schemes.Range;

/**
 * An encrypted vector in a {@link Circuit} that is being traced. It holds no numbers: each call notes a step
 * and returns its result. Immutable.
 *
 * <p>Calls work value by value. Two operands have the same length, or one has a single value, which then
 * meets each of the other's. So {@code x.subtract(x.mean())} centres x. Arrays are copied.
 */
public final class Values {
  private final Trace trace;
  private final Node node;

  Values(Trace trace, Node node) {
    this.trace = trace;
    this.node = node;
  }

  /** How many values there are. */
  public int length() {
    return node.length();
  }

  /** A range that holds the values for any inputs in theirs. The narrower it is, the cheaper the circuit. */
  public Range range() {
    return node.range();
  }

  /** This plus others. */
  public Values add(Values other) {
    return of(trace.call("add").sum(node, own(other)));
  }

  /** This plus numbers in the clear. */
  public Values add(double[] terms) {
    return of(trace.call("add").shift(node, terms));
  }

  /** This plus a number. */
  public Values add(double term) {
    return add(new double[] {term});
  }

  /** This minus others. */
  public Values subtract(Values other) {
    return of(trace.call("subtract").difference(node, own(other)));
  }

  /** This minus numbers in the clear. */
  public Values subtract(double[] terms) {
    return of(
        trace.call("subtract").shift(node, Arrays.stream(terms).map(t -> -t).toArray()));
  }

  /** This minus a number. */
  public Values subtract(double term) {
    return subtract(new double[] {term});
  }

  /** Minus this. {@code flag.negate().add(1)} turns 1 into 0, and 0 into 1. */
  public Values negate() {
    return of(trace.call("negate").scale(node, -1));
  }

  /** This times others. A product with the result of a comparison is a filter. */
  public Values multiply(Values other) {
    return of(trace.call("multiply").product(node, own(other)));
  }

  /** This times numbers in the clear. */
  public Values multiply(double[] factors) {
    return of(trace.call("multiply").scale(node, factors));
  }

  /** This times a number. */
  public Values multiply(double factor) {
    return multiply(new double[] {factor});
  }

  /** This times the {@link #inverse} of others, whose range must not hold zero. */
  public Values divide(Values other) {
    Call call = trace.call("divide");
    return of(call.product(node, call.inverse(own(other))));
  }

  /** This over a number. */
  public Values divide(double divisor) {
    return of(trace.call("divide").divide(node, divisor));
  }

  /** The sum, as a single value. */
  public Values sum() {
    return of(trace.call("sum").total(node, 1));
  }

  /** The mean, as a single value. */
  public Values mean() {
    return of(trace.call("mean").mean(node));
  }

  /** The mean of the squared distances from the mean, as a single value. It divides by n, not by n - 1. */
  public Values variance() {
    return of(trace.call("variance").variance(node));
  }

  /** The sum of the products with others, as a single value. */
  public Values dot(Values other) {
    Call call = trace.call("dot");
    return of(call.total(call.product(node, own(other)), 1));
  }

  /** The sum of the products with numbers in the clear, as a single value. */
  public Values dot(double[] weights) {
    return of(trace.call("dot").total(node, weights));
  }

  /**
   * A matrix in the clear times this: one value for each row, and each row as long as this. Only the
   * diagonals that are not zero cost anything, so a convolution is cheap.
   *
   * <p>At stride 1, a convolution has one diagonal for each entry of its kernel.
   */
  public Values times(double[][] matrix) {
    return of(trace.call("times").times(matrix, node));
  }

  /**
   * 1 for a value above a threshold, and 0 for one below.
   *
   * @param gap the least distance of any value from the threshold. For whole numbers, put the threshold
   *     between two and give 0.5. Inputs that come nearer are refused.
   */
  public Values greaterThan(double threshold, double gap) {
    Call call = trace.call("greaterThan");
    return of(call.isPositive(call.shift(node, -threshold), gap));
  }

  /** 1 for a value above its counterpart and 0 for one below, where the two are at least a gap apart. */
  public Values greaterThan(Values other, double gap) {
    Call call = trace.call("greaterThan");
    return of(call.isPositive(call.difference(node, own(other)), gap));
  }

  /** 1 for a value below a threshold, and 0 for one above. See {@link #greaterThan(double, double)}. */
  public Values lessThan(double threshold, double gap) {
    Call call = trace.call("lessThan");
    return of(call.isPositive(call.shift(call.scale(node, -1), threshold), gap));
  }

  /** 1 for a value below its counterpart and 0 for one above, where the two are at least a gap apart. */
  public Values lessThan(Values other, double gap) {
    Call call = trace.call("lessThan");
    return of(call.isPositive(call.difference(own(other), node), gap));
  }

  /** The largest, as a single value. It needs no gap. */
  public Values max() {
    return of(trace.call("max").largest(node));
  }

  /** The smallest, as a single value. It needs no gap. */
  public Values min() {
    Call call = trace.call("min");
    return of(call.scale(call.largest(call.scale(node, -1)), -1));
  }

  /** The larger of each value and its counterpart. */
  public Values max(Values other) {
    return of(trace.call("max").larger(node, own(other)));
  }

  /** The smaller of each value and its counterpart. */
  public Values min(Values other) {
    Call call = trace.call("min");
    return of(call.scale(call.larger(call.scale(node, -1), call.scale(own(other), -1)), -1));
  }

  /**
   * 1 in the place of the largest value, and 0 in all others.
   *
   * @param gap the least lead of the largest value. Inputs with a smaller one are refused.
   */
  public Values argmax(double gap) {
    return of(trace.call("argmax").argmax(node, gap));
  }

  /** 1 in the place of the smallest value, and 0 in all others. See {@link #argmax}. */
  public Values argmin(double gap) {
    Call call = trace.call("argmin");
    return of(call.argmax(call.scale(node, -1), gap));
  }

  /** Each value if it is positive, and otherwise 0. It needs no gap. */
  public Values relu() {
    return of(trace.call("relu").relu(node));
  }

  /** The absolute values. */
  public Values abs() {
    return of(trace.call("abs").abs(node));
  }

  /** 1 over each value. The range must not hold zero, and the nearer it comes, the more this costs. */
  public Values inverse() {
    return of(trace.call("inverse").inverse(node));
  }

  /** The square roots. The range must not be negative, and a root near zero costs much. */
  public Values sqrt() {
    return of(trace.call("sqrt").sqrt(node));
  }

  /**
   * A smooth function of each value, such as {@code Math::exp}. It is called only while the circuit is
   * planned, at some 30,000 points of the range, and must not vary unseen between them.
   *
   * <p>It becomes a polynomial of degree up to 4095. It must be finite on the range, and one with a
   * jump is refused.
   */
  public Values apply(DoubleUnaryOperator function) {
    return of(trace.call("apply").apply(node, requireNonNull(function)));
  }

  /**
   * The same values, in a narrower range that you vouch for. Inputs that leave it are refused. Later steps
   * get cheaper and more precise.
   */
  public Values assume(double low, double high) {
    return of(trace.call("assume").assume(node, low, high));
  }

  private Values of(Node result) {
    return new Values(trace, result);
  }

  private Node own(Values other) {
    return other.in(trace);
  }

  Node in(Trace expected) {
    if (!trace.equals(expected)) {
      throw new IllegalArgumentException(
          "the values from %s belong to another circuit".formatted(node.name()));
    }
    return node;
  }

  @Override
  public String toString() {
    return "%d values in %s, from %s".formatted(length(), range(), node.name());
  }
}
