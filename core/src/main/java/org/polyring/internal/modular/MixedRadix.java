package org.polyring.internal.modular;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import org.polyring.ntt.Modulus;
import org.polyring.ntt.internal.Scratch;
import org.polyring.ntt.internal.elementwise.Combination;

/**
 * Garner's conversion from residues to digits, with x + floor(Q/2) = d0 + d1·q0 + d2·q0·q1 + ...
 *
 * <p>The offset makes the digits those of the centred x. No step rounds or branches, so whatever
 * is computed from the digits is exact for every x. Immutable and thread-safe.
 */
public final class MixedRadix {
  /** The weight of each digit. */
  private final BigInteger[] places;

  private final BigInteger offset;
  /** Digit i from residue i and the digits before it. */
  private final Combination[] steps;

  private final long digitBound;

  /** Takes pairwise coprime moduli. */
  public MixedRadix(Modulus[] basis) {
    places = new BigInteger[basis.length];
    BigInteger product = BigInteger.ONE;
    for (int i = 0; i < basis.length; i++) {
      places[i] = product;
      product = product.multiply(BigInteger.valueOf(basis[i].value()));
    }
    offset = product.shiftRight(1);
    steps = new Combination[basis.length];
    long bound = 0;
    for (int i = 0; i < basis.length; i++) {
      Modulus q = basis[i];
      bound = Math.max(bound, q.value());
      long[] weights = new long[i + 1];
      weights[0] = q.inverse(reduce(places[i], q));
      long place = q.negate(weights[0]);
      for (int j = 0; j < i; j++, place = q.multiply(place, q.reduce(basis[j - 1].value()))) {
        weights[j + 1] = place;
      }
      steps[i] =
          Combination.of(q.value(), weights, q.multiply(reduce(offset, q), weights[0]), bound);
    }
    digitBound = bound;
  }

  private static long reduce(BigInteger x, Modulus q) {
    return x.mod(BigInteger.valueOf(q.value())).longValue();
  }

  /** Writes the first entries of each row of digits, which may be the residues' own rows. */
  public void digits(long[][] residues, long[][] digits, int length) {
    try (Scratch scratch = Scratch.open()) {
      long[][] rows = scratch.table(steps.length + 1);
      for (int i = 0; i < steps.length; i++) {
        rows[0] = residues[i];
        steps[i].apply(rows, digits[i], length);
        rows[i + 1] = digits[i];
      }
    }
  }

  /** The map from digits to the centred x modulo a target. */
  public Combination centered(Modulus target) {
    return centered(target, target.reduce(1));
  }

  /** The same, times a residue of the target. */
  public Combination centered(Modulus target, long factor) {
    ToLongFunction<BigInteger> scaled = x -> target.multiply(reduce(x, target), factor);
    long[] weights = Arrays.stream(places).mapToLong(scaled).toArray();
    return Combination.of(target.value(), weights, -scaled.applyAsLong(offset), digitBound);
  }

  /** The weight of each digit. */
  public List<BigInteger> places() {
    return List.of(places);
  }

  /** floor(Q/2). */
  public BigInteger offset() {
    return offset;
  }
}
