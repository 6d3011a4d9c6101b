package org.polyring.circuits.internal.lower;

import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.polyring.circuits.internal.program.Constant;
import org.polyring.circuits.internal.program.Slots;
import org.polyring.schemes.Range;

/** A number in the clear for each value of a vector, or one for them all. Immutable. */
public final class Numbers {
  public static final Numbers ZERO = of(0);
  public static final Numbers ONE = of(1);

  private final double[] values;

  private Numbers(double[] values) {
    this.values = values;
  }

  /** Takes over the array. */
  public static Numbers of(double... values) {
    return new Numbers(values);
  }

  public int length() {
    return values.length;
  }

  boolean isSingle() {
    return values.length == 1;
  }

  double at(int i) {
    return values[isSingle() ? 0 : i];
  }

  public Range range() {
    var all = Arrays.stream(values).summaryStatistics();
    return new Range(all.getMin(), all.getMax());
  }

  /** The sum of f over a vector of this length. */
  public double sum(int length, DoubleUnaryOperator f) {
    return isSingle()
        ? length * f.applyAsDouble(values[0])
        : DoubleStream.of(values).map(f).sum();
  }

  Numbers map(DoubleUnaryOperator f) {
    return new Numbers(Slots.of(values.length, i -> f.applyAsDouble(values[i])));
  }

  Numbers plus(Numbers other) {
    return with(other, Double::sum);
  }

  Numbers times(Numbers other) {
    return with(other, (a, b) -> a * b);
  }

  private Numbers with(Numbers other, DoubleBinaryOperator f) {
    return new Numbers(
        Slots.of(Math.max(length(), other.length()), i -> f.applyAsDouble(at(i), other.at(i))));
  }

  /** One chunk of a vector of this length, with a number in its padding. */
  Constant chunk(int chunk, int length, int slots, double padding) {
    int first = chunk * slots, period = Slots.period(length, slots);
    double[] slot = isSingle() && (first + period <= length || padding == values[0])
        ? values
        : Slots.of(period, i -> first + i < length ? at(first + i) : padding);
    boolean alike = IntStream.range(1, slot.length).allMatch(i -> slot[i] == slot[0]);
    return alike ? Constant.of(slot[0]) : new Constant(slot);
  }
}
