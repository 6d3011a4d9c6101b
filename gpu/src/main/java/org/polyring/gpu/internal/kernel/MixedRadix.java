package org.polyring.gpu.internal.kernel;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.polyring.gpu.internal.field.Basis;
import org.polyring.gpu.internal.field.Prime;

/**
 * Garner's digits of a polynomial, for each group of its limbs: the first half of an exact basis
 * extension. With D the product of a group's primes, and [y] the integer in (-D/2, D/2) that is congruent
 * to y, [before·x] + floor(D/2) = d0 + d1·q0 + d2·q0·q1 + ...
 *
 * @param groupLimbs the limbs of each group but the last, which may have fewer
 */
public record MixedRadix(Basis basis, int groupLimbs, BigInteger before) {
  /** Of x itself, with all limbs in one group. */
  public static MixedRadix of(Basis basis) {
    return new MixedRadix(basis, basis.limbs(), BigInteger.ONE);
  }

  public int groups() {
    return (basis.limbs() - 1) / groupLimbs + 1;
  }

  /** For the number of groups, the number of limbs. */
  public int firstLimb(int group) {
    return Math.min(group * groupLimbs, basis.limbs());
  }

  Basis group(int group) {
    return basis.limbs(firstLimb(group), firstLimb(group + 1));
  }

  /** 1, q0, q0·q1 and so on, up to D. */
  List<BigInteger> places(int group) {
    var places = new ArrayList<>(List.of(BigInteger.ONE));
    for (Prime prime : group(group).primes()) {
      places.add(places.get(places.size() - 1).multiply(prime.modulus()));
    }
    return places;
  }

  /**
   * For {@link Digits}. A digit is (before·x + floor(D/2) - the lower digits' part) over its place, so a
   * limb's record is a constant, a word of padding, the factor of x, and one for each lower digit.
   */
  public long[] table() {
    LongStream.Builder table = LongStream.builder();
    for (int group = 0; group < groups(); group++) {
      List<Prime> primes = group(group).primes();
      List<BigInteger> places = places(group);
      BigInteger half = places.get(primes.size()).shiftRight(1);
      for (int i = 0; i < primes.size(); i++) {
        Prime prime = primes.get(i);
        BigInteger inverse = places.get(i).modInverse(prime.modulus());
        table.add(prime.residue(half.multiply(inverse))).add(0);
        for (int j = 0; j < groupLimbs; j++) {
          BigInteger weight = j == 0 ? before : places.get(Math.min(j - 1, i)).negate();
          LongStream.of(Pointwise.factor(prime, prime.residue(weight.multiply(inverse))))
              .forEach(table);
        }
      }
    }
    return table.build().toArray();
  }
}
