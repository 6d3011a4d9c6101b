package org.polyring.gpu.internal.kernel;

import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.U32;
import org.polyring.gpu.internal.shader.U64;
import org.polyring.gpu.internal.shader.U64.Pair;
import org.polyring.gpu.internal.shader.Words;

/** Arithmetic modulo one limb's prime, in a shader. No operation branches. */
public final class Field {
  /** So many products of a word below 2^61 and a residue, and one residue, stay below q·2^64. */
  static final int MAX_PRODUCTS = 8;

  private static final int RECORD = 4;

  final U64 q;
  private final Shader shader;
  private final Words record;

  /** Takes a record that begins with q and 1/q modulo 2^64. */
  Field(Shader shader, Words record) {
    this.shader = shader;
    this.record = record;
    this.q = record.get(0);
  }

  /** Declares the next argument as a {@link #table}, and reads the record of a limb. */
  static Field of(Shader shader, U32 limb) {
    return new Field(shader, shader.arguments().table().from(limb.times(RECORD)));
  }

  /** For each limb: q, 1/q modulo 2^64, and 2^64 modulo q with its quotient. */
  public static long[] table(Basis basis) {
    return basis.table(prime -> {
      long[] radix = prime.withQuotients(prime.radix());
      return new long[] {prime.q(), prime.wordInverse(), radix[0], radix[1]};
    });
  }

  /** Shoup's product of any word with a residue and its quotient. The result is in [0, 2q). */
  static U64 multiplyLazily(U64 x, Pair factor, U64 q) {
    return x.times(factor.low()).minus(x.timesWide(factor.high()).high().times(q));
  }

  U64 add(U64 a, U64 b) {
    return a.plus(b).reducedOnce(q);
  }

  U64 subtract(U64 a, U64 b) {
    return add(a, q.minus(b));
  }

  U64 negate(U64 a) {
    return q.minus(a).reducedOnce(q);
  }

  U64 multiply(U64 a, U64 b) {
    return reduce(a.timesWide(b));
  }

  /** The product with the factor at an index of a table, which its quotient follows. */
  U64 multiply(U64 a, Words table, int index) {
    return multiplyLazily(a, new Pair(table.get(index), table.get(index + 1)), q)
        .reducedOnce(q);
  }

  /** sum + a·b, in 128 bits. */
  Pair accumulate(Pair sum, U64 a, U64 b) {
    Pair product = a.timesWide(b);
    U64 low = sum.low().plus(product.low());
    U64 carry = shader.u64(1).where(low.isBelow(product.low()), shader.u64(0));
    return new Pair(low, sum.high().plus(product.high()).plus(carry));
  }

  /** From below 2q·2^64 to a congruent sum below q·2^64. */
  Pair fold(Pair sum) {
    return new Pair(sum.low(), sum.high().reducedOnce(q));
  }

  /** Montgomery's reduction: sum/2^64 modulo q, for a sum below q·2^64. */
  U64 divideByRadix(Pair sum) {
    // This multiple of q has the same low word as the sum.
    return subtract(sum.high(), sum.low().times(record.get(1)).timesWide(q).high());
  }

  /** A sum below q·2^64, modulo q. */
  U64 reduce(Pair sum) {
    return multiply(divideByRadix(sum), record, 2);
  }
}
