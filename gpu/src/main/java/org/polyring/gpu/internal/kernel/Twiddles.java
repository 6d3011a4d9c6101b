package org.polyring.gpu.internal.kernel;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.polyring.gpu.internal.field.Arithmetic;
import org.polyring.gpu.internal.field.Basis;
import org.polyring.gpu.internal.field.Field;
import org.polyring.gpu.internal.field.Prime;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.Table;
import org.polyring.gpu.internal.shader.U32;
import org.polyring.ntt.Modulus;

/**
 * The constants of one limb's transform, on the host and in a shader.
 *
 * <p>Block b of the stage with m blocks has the twiddle root^bitrev(m + b), and the stage's twiddles lie
 * from m to 2m - 1. Read backwards, they are the negated inverses, so one table serves both directions.
 * In the last four stages a thread has several blocks; there the first of each thread come first, so that
 * neighbouring threads read neighbours. A small directory tells each limb where its twiddles are, so one
 * table also serves every level of a chain.
 */
public final class Twiddles {
  /** After the field's constants, a limb's record has these. */
  private static final int IS_WIDE = Arithmetic.CONSTANTS,
      START = IS_WIDE + 1,
      SCALES = START + 1,
      RECORD = SCALES + 4;

  private final Shader shader;
  private final Table record;
  private final Table table;

  /** Declares the next two arguments, a {@link #directory} and its table. */
  Twiddles(Shader shader) {
    this.shader = shader;
    this.record = shader.arguments().table().from(shader.group(1).times(RECORD));
    this.table = shader.arguments().table().from(record.number(START));
  }

  /** One prime's part of a table. */
  public static long[] of(Prime prime, int logDegree, Arithmetic arithmetic) {
    Modulus q = Modulus.of(prime.q());
    int threads = 1 << (logDegree - Tile.REGISTER_BITS);
    long[] twiddles = new long[1 << logDegree];
    long power = 1;
    for (int i = 1; i < twiddles.length; i++) {
      power = q.multiply(power, prime.root());
      int node = Integer.reverse(i) >>> (Integer.SIZE - logDegree);
      int blocks = Integer.highestOneBit(node), block = node - blocks;
      int each = Math.max(1, blocks / threads);
      twiddles[blocks + block % each * threads + block / each] = power;
    }
    return arithmetic.factors(prime, twiddles);
  }

  /** The directory of a basis, given the word at which each prime's twiddles start. */
  public static long[] directory(Basis basis, Map<Prime, Integer> starts, Arithmetic narrow) {
    int n = basis.degree();
    return basis.table(prime -> {
      Arithmetic own = narrow.of(prime);
      Modulus q = Modulus.of(prime.q());
      long scale = q.inverse(n);
      return Stream.of(
              own.constants(prime),
              new long[] {own == Arithmetic.WIDE_INTEGERS ? 1 : 0, requireNonNull(starts.get(prime))
              },
              own.factor(prime, scale),
              own.factor(prime, q.multiply(scale, q.power(prime.root(), n / 2))))
          .flatMapToLong(LongStream::of)
          .toArray();
    });
  }

  /**
   * Writes the body for each arithmetic that the dispatch has limbs of. A whole workgroup takes one way.
   *
   * @param kinds one, or {@link Arithmetic#WIDE_INTEGERS} and then a narrow one
   */
  void inOwnField(List<Arithmetic> kinds, Consumer<Field> body) {
    if (kinds.size() == 1) {
      body.accept(kinds.get(0).field(shader, record));
    } else {
      shader.when(
          record.number(IS_WIDE).isPositive(),
          () -> body.accept(kinds.get(0).field(shader, record)),
          () -> body.accept(kinds.get(1).field(shader, record)));
    }
  }

  Field.Factor get(Field field, U32 index) {
    return field.twiddle(table, index);
  }

  /** 1/N. */
  Field.Factor scale(Field field) {
    return field.factor(record.from(SCALES), shader.u32(0));
  }

  /** The twiddle of the stage with one block, over N. */
  Field.Factor scaledTwiddle(Field field) {
    return field.factor(record.from(SCALES), shader.u32(1));
  }
}
