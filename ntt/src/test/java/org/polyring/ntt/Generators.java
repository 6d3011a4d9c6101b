package org.polyring.ntt;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tuple;

/** Inputs that favour the values at which ranges end, and that shrink when a property fails. */
final class Generators {
  private Generators() {}

  /** At every width alike: both ends, the neighbour of the lower one, or any between. */
  static Arbitrary<Long> moduli() {
    return between(0, 62)
        .map(bit -> 1L << bit)
        .flatMap(low -> favouring(between(low, 2 * low - 1), low, low + 1, 2 * low - 1));
  }

  static Arbitrary<Long> signed(long q) {
    long most = Long.MAX_VALUE, least = Long.MIN_VALUE;
    return favouring(
        between(least, most),
        least,
        most,
        -1L,
        q,
        -q,
        q / 2,
        q / 2 + 1,
        most / q * q,
        least / q * q);
  }

  /** Arrays of values in [0, q): mixed, or all q - 1. */
  static Arbitrary<long[]> residues(long q, int length) {
    Arbitrary<Long> mixed = favouring(between(0, q - 1), 0L, 1 % q, q - 1, q / 2, (q / 2 + 1) % q);
    return Arbitraries.frequencyOf(
        Tuple.of(3, array(mixed, length)), Tuple.of(1, array(Arbitraries.just(q - 1), length)));
  }

  static Arbitrary<long[]> array(Arbitrary<Long> entries, int length) {
    return entries.array(long[].class).ofSize(length);
  }

  static Arbitrary<Long> between(long least, long most) {
    return Arbitraries.longs().between(least, most).withDistribution(RandomDistribution.uniform());
  }

  private static Arbitrary<Long> favouring(Arbitrary<Long> any, Long... edges) {
    return Arbitraries.oneOf(List.of(any, Arbitraries.of(edges)));
  }
}
