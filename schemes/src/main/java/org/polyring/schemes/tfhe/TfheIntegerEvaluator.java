package org.polyring.schemes.tfhe;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Arithmetic modulo 2^bits on integers of one width. Results serve as operands to any depth. A
 * comparison gives a bit, for gates and {@link #select}. Immutable and thread-safe.
 */
public final class TfheIntegerEvaluator {
  private final TfheEvaluator on;
  private final TfheParameters parameters;
  private final int base;

  /** The largest sum that still splits into a digit and a carry. */
  private final int capacity;

  private final LookupTable lowDigit;
  private final LookupTable highDigit;

  TfheIntegerEvaluator(TfheEvaluator on) {
    this.on = on;
    parameters = on.parameters();
    base = TfheInteger.base(parameters);
    capacity = base * base - 1;
    lowDigit = new LookupTable(parameters, m -> m % base);
    highDigit = new LookupTable(parameters, m -> m / base);
  }

  /** A public value as an integer, which hides nothing; see {@link Tfhe#encryptInteger(long, int, TfheSecretKey)}. */
  public TfheInteger constant(long value, int bits) {
    return constant(BigInteger.valueOf(value), bits);
  }

  /** The same, for values from 2^63 on too. */
  public TfheInteger constant(BigInteger value, int bits) {
    return new TfheInteger(IntStream.of(TfheInteger.digitsOf(parameters, value, bits))
        .mapToObj(on::constant)
        .toList());
  }

  /** a + b, in two bootstraps for each digit. */
  public TfheInteger add(TfheInteger a, TfheInteger b) {
    return lowDigits(ripple(sums(a, b), 0));
  }

  /** a - b, likewise. */
  public TfheInteger subtract(TfheInteger a, TfheInteger b) {
    return lowDigits(difference(a, b));
  }

  /** a times b, in about 1.5 d^2 bootstraps for d digits. */
  public TfheInteger multiply(TfheInteger a, TfheInteger b) {
    int count = commonLength(a, b);
    List<TfheCiphertext> x = refreshed(a), y = refreshed(b);
    Columns columns = new Columns(count);
    for (int i = 0; i < count; i++) {
      for (int j = 0; i + j < count; j++) {
        TfheCiphertext u = x.get(i), v = y.get(j);
        if (u.largest() * v.largest() > 0) {
          columns.plan(
              i + j, () -> base == 2 ? on.and(u, v) : on.bootstrap(u, v, (s, t) -> s * t % base));
        }
        if (u.largest() * v.largest() >= base) {
          columns.plan(i + j + 1, () -> on.bootstrap(u, v, (s, t) -> s * t / base));
        }
      }
    }
    List<List<TfheCiphertext>> terms = columns.run();
    while (terms.stream().anyMatch(column -> column.size() > 2)) {
      terms = compress(terms);
    }
    return lowDigits(ripple(terms.stream().map(this::sum).toList(), 0));
  }

  /** Whether a is less than b, in one bootstrap for each digit. */
  public TfheCiphertext lessThan(TfheInteger a, TfheInteger b) {
    return on.not(lessOrEqual(b, a));
  }

  /** Whether a is at most b: whether b - a carries out of its last digit. */
  public TfheCiphertext lessOrEqual(TfheInteger a, TfheInteger b) {
    List<TfheCiphertext> totals = difference(b, a);
    return high(totals.get(totals.size() - 1));
  }

  /** Whether a equals b. */
  public TfheCiphertext equal(TfheInteger a, TfheInteger b) {
    List<TfheCiphertext> differs = on.batch(commonLength(a, b), i -> {
      TfheCiphertext x = a.digits().get(i), y = b.digits().get(i);
      return base == 2
          ? on.xor(x, y)
          : on.bootstrap(
              on.add(on.subtract(x, y), base), new LookupTable(parameters, m -> m == base ? 0 : 1));
    });
    while (differs.size() > 1) {
      Deque<TfheCiphertext> rest = new ArrayDeque<>(differs);
      List<TfheCiphertext> counts = new ArrayList<>();
      while (rest.size() > 1) {
        counts.add(takeSum(rest, parameters.messageModulus()));
      }
      differs = new ArrayList<>(on.batch(counts.size(), i -> on.atLeast(counts.get(i), 1)));
      differs.addAll(rest);
    }
    return on.not(differs.get(0));
  }

  /** One of two integers by an encrypted bit, in two bootstraps for each digit. */
  public TfheInteger select(TfheCiphertext condition, TfheInteger ifOne, TfheInteger ifZero) {
    return new TfheInteger(on.batch(
        commonLength(ifOne, ifZero),
        i -> on.mux(condition, ifOne.digits().get(i), ifZero.digits().get(i))));
  }

  private List<TfheCiphertext> sums(TfheInteger a, TfheInteger b) {
    return IntStream.range(0, commonLength(a, b))
        .mapToObj(i -> on.add(a.digits().get(i), b.digits().get(i)))
        .toList();
  }

  /** The totals of a, the complement of b, and 1. */
  private List<TfheCiphertext> difference(TfheInteger a, TfheInteger b) {
    TfheCiphertext top = on.constant(base - 1);
    var complement = new TfheInteger(
        b.digits().stream().map(digit -> on.subtract(top, digit)).toList());
    return ripple(sums(a, complement), 1);
  }

  /** Each sum plus the carry into it. This is the one part that cannot run in parallel. */
  private List<TfheCiphertext> ripple(List<TfheCiphertext> sums, int carry) {
    List<TfheCiphertext> totals = new ArrayList<>(List.of(on.add(sums.get(0), carry)));
    for (int i = 1; i < sums.size(); i++) {
      totals.add(on.add(sums.get(i), high(totals.get(i - 1))));
    }
    return totals;
  }

  private TfheInteger lowDigits(List<TfheCiphertext> totals) {
    return new TfheInteger(on.batch(totals.size(), i -> low(totals.get(i))));
  }

  /** One layer of a Wallace tree: each group of terms becomes a digit and a carry. */
  private List<List<TfheCiphertext>> compress(List<List<TfheCiphertext>> terms) {
    Columns next = new Columns(terms.size());
    for (int place = 0; place < terms.size(); place++) {
      Deque<TfheCiphertext> column = new ArrayDeque<>(terms.get(place));
      while (column.size() > 2) {
        TfheCiphertext total = takeSum(column, capacity);
        next.plan(place, () -> low(total));
        next.plan(place + 1, () -> high(total));
      }
      for (TfheCiphertext rest : column) {
        next.plan(place, () -> rest);
      }
    }
    return next.run();
  }

  /**
   * Takes two terms, and more while a bootstrap can read their sum. The noise may be what limits
   * that: equal digits give equal terms, whose deviations add.
   */
  private TfheCiphertext takeSum(Deque<TfheCiphertext> terms, int largest) {
    TfheCiphertext total = on.add(terms.pop(), terms.pop());
    while (!terms.isEmpty() && total.largest() + terms.element().largest() <= largest) {
      double variance = total.noise.multiplyAdd(1, terms.element().noise).variance();
      if (!parameters.noise.survivesLookup(variance, parameters.margin())) {
        break;
      }
      total = on.add(total, terms.pop());
    }
    return total;
  }

  private TfheCiphertext sum(List<TfheCiphertext> terms) {
    return terms.stream().reduce(on.constant(0), on::add);
  }

  private TfheCiphertext low(TfheCiphertext total) {
    if (total.largest() < base && isQuiet(total)) {
      return total;
    }
    return base == 2 ? on.isOdd(total) : on.bootstrap(total, lowDigit);
  }

  private TfheCiphertext high(TfheCiphertext total) {
    return base == 2 ? on.atLeast(total, 2) : on.bootstrap(total, highDigit);
  }

  /** A product of digits multiplies their noise, so they may have only that of one bootstrap. */
  private List<TfheCiphertext> refreshed(TfheInteger a) {
    return lowDigits(a.digits()).digits();
  }

  private boolean isQuiet(TfheCiphertext x) {
    return x.noise.variance() < 1.5 * parameters.noise.bootstrapped;
  }

  private int commonLength(TfheInteger a, TfheInteger b) {
    for (TfheInteger operand : List.of(a, b)) {
      operand.digits().get(0).require(parameters, on.keys().fingerprint());
    }
    if (a.bits() != b.bits()) {
      throw new IllegalArgumentException("the integers have %d and %d bits; their widths must agree"
          .formatted(a.bits(), b.bits()));
    }
    return a.digits().size();
  }

  /** Terms to compute in one batch, by their place. Those past the last place are dropped. */
  private final class Columns {
    private final int count;
    private final List<Integer> places = new ArrayList<>();
    private final List<Supplier<TfheCiphertext>> steps = new ArrayList<>();

    Columns(int count) {
      this.count = count;
    }

    void plan(int place, Supplier<TfheCiphertext> step) {
      if (place < count) {
        places.add(place);
        steps.add(step);
      }
    }

    List<List<TfheCiphertext>> run() {
      List<TfheCiphertext> terms = on.batch(steps.size(), i -> steps.get(i).get());
      List<List<TfheCiphertext>> columns =
          Stream.<List<TfheCiphertext>>generate(ArrayList::new).limit(count).toList();
      for (int i = 0; i < terms.size(); i++) {
        columns.get(places.get(i)).add(terms.get(i));
      }
      return columns;
    }
  }
}
