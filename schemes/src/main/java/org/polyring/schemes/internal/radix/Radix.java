package org.polyring.schemes.internal.radix;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.polyring.schemes.internal.network.Network;
import org.polyring.schemes.internal.network.Wire;

/**
 * Operations on digits and bits. Each bootstraps an operand first where its noise would otherwise be
 * too much, so those above it need not think of noise.
 */
public final class Radix {
  /** Allows for the rounding of deviations. */
  private static final double SLACK = 1.01;

  final int digitBits;
  final int base;
  private final Network network;
  private final int messageModulus;

  public Radix(Network network) {
    this.network = network;
    messageModulus = network.encoding().messageModulus();
    digitBits = digitBits(messageModulus);
    base = 1 << digitBits;
  }

  /** Two where a table can hold all pairs of such digits, and otherwise one. */
  public static int digitBits(int messageModulus) {
    return messageModulus == 16 ? 2 : 1;
  }

  /** A function of one value. It takes no lookup if it only moves or mirrors a quiet value. */
  Wire map(Wire x, IntUnaryOperator function) {
    int first = function.applyAsInt(x.smallest());
    for (int slope : new int[] {1, -1}) {
      int intercept = first - slope * x.smallest();
      if (hasNoiseOf(2, x)
          && IntStream.rangeClosed(x.smallest(), x.largest())
              .allMatch(m -> function.applyAsInt(m) == intercept + slope * m)) {
        return Wire.of(intercept).plus(x, slope);
      }
    }
    return network.lookUp(x, function);
  }

  /** A function of two digits. On two bits, it must give the same for (0, 1) and (1, 0). */
  Wire map(Wire a, Wire b, IntBinaryOperator function) {
    if (a.equals(b)) {
      return map(a, m -> function.applyAsInt(m, m));
    }
    if (a.size() * b.size() > messageModulus) {
      return map(sum(List.of(a, b)), ones -> function.applyAsInt(ones / 2, (ones + 1) / 2));
    }
    double straight = a.deviation() * b.size() + b.deviation();
    double swapped = b.deviation() * a.size() + a.deviation();
    return swapped < straight
        ? mapPair(b, a, (y, x) -> function.applyAsInt(x, y))
        : mapPair(a, b, function);
  }

  private Wire mapPair(Wire high, Wire low, IntBinaryOperator function) {
    int columns = low.size(), offset = low.smallest();
    return map(
        weigh(List.of(high, low), List.of(columns, 1)),
        m -> function.applyAsInt((m - offset) / columns, (m - offset) % columns + offset));
  }

  /** A sum that a lookup can read. */
  Wire sum(List<Wire> terms) {
    return weigh(terms, Collections.nCopies(terms.size(), 1));
  }

  /** Bootstraps the terms that bring the most noise, until a lookup can read the weighted sum. */
  private Wire weigh(List<Wire> terms, List<Integer> weights) {
    Wire sum = Wire.ZERO;
    int worst = -1;
    double most = 0;
    for (int i = 0; i < terms.size(); i++) {
      sum = sum.plus(terms.get(i), weights.get(i));
      double noise = terms.get(i).deviation() * weights.get(i);
      if (noise > most && !hasNoiseOf(1, terms.get(i))) {
        worst = i;
        most = noise;
      }
    }
    if (network.canRead(sum) || worst < 0) {
      return sum;
    }
    List<Wire> quieter = new ArrayList<>(terms);
    quieter.set(worst, network.lookUp(terms.get(worst), m -> m));
    return weigh(quieter, weights);
  }

  private boolean hasNoiseOf(int bootstraps, Wire x) {
    return x.deviation() <= SLACK * bootstraps * network.encoding().bootstrapped();
  }

  /** Takes so many terms if there are, and more while their sum keeps to the bound and is readable. */
  Wire takeSum(Deque<Wire> terms, int atLeast, int bound) {
    List<Wire> first = new ArrayList<>();
    while (first.size() < atLeast && !terms.isEmpty()) {
      first.add(terms.remove());
    }
    Wire sum = sum(first);
    while (!terms.isEmpty()) {
      Wire more = sum.plus(terms.element());
      if (more.largest() > bound || !network.canRead(more)) {
        break;
      }
      terms.remove();
      sum = more;
    }
    return sum;
  }

  /** The lowest digit of a sum below base squared. */
  Wire low(Wire sum) {
    return map(sum, m -> m % base);
  }

  /** Its other digit. */
  Wire high(Wire sum) {
    return map(sum, m -> m / base);
  }

  /** Whether the sum is at least k. It must lie from k - p to k + p - 1. */
  Wire atLeast(Wire sum, int k) {
    return map(sum, m -> m >= k ? 1 : 0);
  }

  /** Whether some of one or more bits is 1, in a tree. */
  Wire any(List<Wire> bits) {
    Deque<Wire> layer = new ArrayDeque<>(bits);
    while (layer.size() > 1) {
      Deque<Wire> next = new ArrayDeque<>();
      while (!layer.isEmpty()) {
        next.add(atLeast(takeSum(layer, 2, messageModulus), 1));
      }
      layer = next;
    }
    return layer.element();
  }

  /** The digit whose condition is 1, or else 0. At most one of the conditions may be 1. */
  Wire choose(List<Wire> conditions, List<Wire> digits) {
    Wire sum = Wire.ZERO;
    int largest = 0;
    for (int i = 0; i < digits.size(); i++) {
      Wire kept = map(digits.get(i), conditions.get(i), (digit, bit) -> digit * bit);
      sum = sum.plus(kept);
      largest = Math.max(largest, kept.largest());
    }
    return sum.within(0, largest);
  }
}
