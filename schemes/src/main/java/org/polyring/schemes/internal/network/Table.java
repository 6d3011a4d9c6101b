package org.polyring.schemes.internal.network;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A function on 0, 1, 2 and so on, as one bootstrap computes it: the argument is multiplied and
 * moved, an entry is looked up, and the result is moved. All but the factor are in half steps.
 *
 * @param entries p of them; the arguments from p to 2p - 1 get their negations
 */
record Table(int factor, int offset, List<Integer> entries, int bias) {
  /** Nothing, if no bootstrap gives these values. */
  static Optional<Table> of(List<Integer> values, int p) {
    int size = values.size();
    // Past the padding bit, values that lie p apart must have the same sum.
    int bias = size > p ? values.get(0) + values.get(p) : 0;
    if (size <= 2 * p
        && IntStream.range(p, size).allMatch(i -> values.get(i - p) + values.get(i) == bias)) {
      List<Integer> entries = IntStream.range(0, p)
          .mapToObj(i -> i < size ? 2 * values.get(i) - bias : 0)
          .toList();
      return Optional.of(new Table(1, 0, entries, bias));
    }
    if (IntStream.range(2, size).allMatch(i -> values.get(i).equals(values.get(i % 2)))) {
      return Optional.of(parity(values.get(0), values.get(1), p));
    }
    return Optional.empty();
  }

  /**
   * Times p, an odd value is at half of the torus. The offset moves it to the middle of the entries,
   * and an even one to the middle of their negations. The margin grows as much as the noise.
   */
  private static Table parity(int even, int odd, int p) {
    return new Table(p, -(p + 1), Collections.nCopies(p, odd - even), even + odd);
  }
}
