package org.polyring.gpu.internal.kernel;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.U32;
import org.polyring.gpu.internal.shader.U64;
import org.polyring.gpu.internal.shader.Words;

/**
 * Exact basis extension: from x modulo Q to {@code after·[before·x]} in other limbs, where [y] is
 * the integer in (-Q/2, Q/2) that is congruent to y.
 *
 * <p>A thread takes one coefficient through all limbs. It finds Garner's mixed-radix digits, with
 * [before·x] + floor(Q/2) = d0 + d1·q0 + d2·q0·q1 + ..., and sums them modulo each target. Both steps
 * are linear combinations. The arguments are the {@link #table}, the number of targets, the operand
 * and the result.
 *
 * @param limbs the number of limbs of Q
 */
public record Lift(int limbs) implements Kernel {
  /** A record is q, 1/q modulo 2^64, a constant, and then a weight for each limb of Q. */
  private static final int CONSTANT = 2, WEIGHTS = 3;

  /** A record for each digit, and then one for each target. */
  public static long[] table(Basis from, BigInteger before, Basis to, BigInteger after) {
    var places = new ArrayList<>(List.of(BigInteger.ONE));
    for (Prime prime : from.primes()) {
      places.add(places.get(places.size() - 1).multiply(BigInteger.valueOf(prime.q())));
    }
    BigInteger half = places.remove(from.limbs()).shiftRight(1);
    LongStream.Builder table = LongStream.builder();
    for (int i = 0; i < from.limbs(); i++) {
      // d_i = (before·x + floor(Q/2) - the lower digits' part) / place_i. Later weights are unread.
      Prime prime = from.primes().get(i);
      var weights = new ArrayList<>(places);
      weights.set(i, before.negate());
      BigInteger factor =
          places.get(i).modInverse(BigInteger.valueOf(prime.q())).negate();
      addRecord(table, prime, factor, half.negate(), weights);
    }
    for (Prime prime : to.primes()) {
      addRecord(table, prime, after, half.negate(), places);
    }
    return table.build().toArray();
  }

  /** The record of factor·(constant + weights·digits), in Montgomery's form. */
  private static void addRecord(
      LongStream.Builder table,
      Prime prime,
      BigInteger factor,
      BigInteger constant,
      List<BigInteger> weights) {
    BigInteger scale = BigInteger.valueOf(prime.residue(factor.shiftLeft(Long.SIZE)));
    table.add(prime.q()).add(prime.wordInverse()).add(prime.residue(scale.multiply(constant)));
    weights.forEach(weight -> table.add(prime.residue(scale.multiply(weight))));
  }

  @Override
  public void write(Shader shader) {
    Rows.forEachPlace(shader, at -> {
      Words table = shader.arguments().table();
      U32 targets = shader.arguments().number(), sources = shader.u32(limbs);
      Rows in = Rows.of(shader), out = Rows.of(shader);
      Words digits = shader.privateWords(limbs);
      shader.repeat(sources, i -> digits.set(i, in.get(at.inLimb(i))));
      shader.repeat(sources, i -> digits.set(i, combine(shader, table, i, digits, i.next())));
      shader.repeat(
          targets,
          j -> out.set(at.inLimb(j), combine(shader, table, sources.plus(j), digits, sources)));
    });
  }

  private U64 combine(Shader shader, Words table, U32 number, Words digits, U32 terms) {
    Words record = table.from(number.times(WEIGHTS + limbs));
    var field = new Field(shader, record);
    var sum = new Sum(shader, field, record.get(CONSTANT), limbs);
    shader.repeat(terms, i -> sum.add(digits.get(i), record.get(i.plus(WEIGHTS))));
    return field.divideByRadix(sum.value());
  }
}
