package org.polyring.ir.internal.netlist;

import java.math.BigInteger;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.polyring.schemes.tfhe.TfheCiphertext;
import org.polyring.schemes.tfhe.TfheEvaluator;

/** A constant plus wires with weights, which takes no bootstrap to compute. Immutable. */
public final class Sum {
  /** The largest value that a ciphertext holds. */
  public static final int LARGEST = 15;

  private final int constant;

  /** No weight is zero. */
  private final Map<Wire, Integer> weights;

  private Sum(int constant, Map<Wire, Integer> weights) {
    this.constant = constant;
    this.weights = Map.copyOf(weights);
  }

  public static Sum of(int constant) {
    return new Sum(constant, Map.of());
  }

  static Sum of(Wire wire) {
    return new Sum(0, Map.of(wire, 1));
  }

  /** Returns this plus factor times another sum. The caller keeps the values within an int. */
  public Sum plus(int factor, Sum other) {
    var merged = new HashMap<>(weights);
    other.weights.forEach((wire, weight) -> merged.merge(wire, factor * weight, Integer::sum));
    merged.values().removeIf(weight -> weight == 0);
    return new Sum(constant + factor * other.constant, merged);
  }

  public int smallest() {
    return constant + extreme(-1);
  }

  public int largest() {
    return constant + extreme(1);
  }

  private int extreme(int sign) {
    return weights.entrySet().stream()
        .filter(term -> Integer.signum(term.getValue()) == sign)
        .mapToInt(term -> term.getValue() * term.getKey().largest())
        .sum();
  }

  public boolean isWithin(int low, int high) {
    return low <= smallest() && largest() <= high;
  }

  boolean isConstant() {
    return weights.isEmpty();
  }

  Set<Wire> wires() {
    return weights.keySet();
  }

  int weight(Wire wire) {
    return weights.getOrDefault(wire, 0);
  }

  /** Returns the wire that brings the most noise, and of several the oldest. */
  Wire noisiest() {
    return wires().stream()
        .max(Comparator.<Wire>comparingInt(this::variance).thenComparingInt(wire -> -wire.number()))
        .orElseThrow();
  }

  /** Returns the variance of its noise, where a bootstrap leaves 1. */
  int variance() {
    return wires().stream().mapToInt(this::variance).sum();
  }

  private int variance(Wire wire) {
    return weight(wire) * weight(wire) * wire.variance();
  }

  /** Returns the greatest common divisor of the weights. */
  int stride() {
    return weights.values().stream()
        .map(BigInteger::valueOf)
        .reduce(BigInteger.ZERO, BigInteger::gcd)
        .intValue();
  }

  /** Returns how many strides this lies above its smallest value. It must not be constant. */
  Sum inStrides() {
    int stride = stride();
    var divided = new HashMap<>(weights);
    divided.replaceAll((wire, weight) -> weight / stride);
    return new Sum((constant - smallest()) / stride, divided);
  }

  TfheCiphertext compute(TfheEvaluator on, Function<Wire, TfheCiphertext> values) {
    TfheCiphertext sum = on.constant(constant);
    for (Wire wire : wires()) {
      sum = on.multiplyAdd(values.apply(wire), weight(wire), sum);
    }
    return sum;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Sum that && constant == that.constant && weights.equals(that.weights);
  }

  /** A map's own hash is a plain sum, which a regular circuit would give again and again. */
  @Override
  public int hashCode() {
    int hash = constant;
    for (Wire wire : wires()) {
      hash += Integer.rotateLeft(wire.number() * 0x9E3779B9, weight(wire));
    }
    return hash;
  }
}
