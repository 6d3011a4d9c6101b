package org.polyring.circuits.internal.program;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;

/**
 * What the user has said of some values, and the error bound rests on.
 *
 * @param limit the least gap, or how far a value may be outside the port's range. It allows for the
 *     approximations of the steps before.
 */
public record Claim(Kind kind, Port port, double limit) {
  /** Stored circuits hold the names, so these never change. */
  public enum Kind {
    /** The values lie in the range. */
    INSIDE,
    /** They keep a gap from zero. */
    APART,
    /** The largest leads all others by a gap. */
    LEADS
  }

  /** What is wrong with these values, and the remedy, in words that show none of them. */
  Optional<String> breach(double[] values) {
    return switch (kind) {
      case INSIDE ->
        first(values, v -> v < port.range().low() - limit || v > port.range().high() + limit)
            .map(
                "the value at index %d is outside the range that was assumed; assume a wider one"
                    ::formatted);
      case APART ->
        first(values, v -> Math.abs(v) < limit)
            .map(
                "the value at index %d is nearer to what it is compared with than the gap; state a smaller gap, or round the values and put the threshold between them"
                    ::formatted);
      case LEADS -> {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        yield sorted[sorted.length - 1] - sorted[sorted.length - 2] < limit
            ? Optional.of(
                "the best two values are nearer to each other than the gap; state a smaller gap")
            : Optional.empty();
      }
    };
  }

  private static Optional<Integer> first(double[] values, DoublePredicate wrong) {
    return IntStream.range(0, values.length)
        .filter(i -> wrong.test(values[i]))
        .boxed()
        .findFirst();
  }
}
