package org.polyring.gpu.internal.kernel;

import java.util.List;
import java.util.function.Function;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.U32;
import org.polyring.gpu.internal.shader.U64;
import org.polyring.gpu.internal.shader.U64.Pair;
import org.polyring.gpu.internal.shader.Words;
import org.polyring.ntt.Modulus;

/**
 * The constants of one limb's transform, on the host and in a shader.
 *
 * <p>Twiddle i is root^bitrev(i), and the stage with m blocks uses those from m to 2m - 1. Read
 * backwards, they are the negated inverses, so one table serves both directions. A small directory
 * tells each limb where its twiddles are, so one table also serves every level of a chain.
 */
public final class Twiddles {
  /** An entry of the directory: q, where its twiddles start, 1/N, and twiddle 1 over N. */
  private static final int START = 1, SCALE = 2, SCALED_TWIDDLE = 4, RECORD = 6;

  private final Words record;
  private final Function<U32, Pair> table;
  private final U32 start;

  /** Declares the next two arguments, a {@link #directory} and its table. */
  Twiddles(Shader shader, U32 limb) {
    record = shader.arguments().table().from(limb.times(RECORD));
    table = shader.arguments().pairs();
    start = record.get(START).narrowed();
  }

  /** One prime's part of a table: N twiddles, each with its quotient. */
  public static long[] of(Prime prime, int logDegree) {
    Modulus q = Modulus.of(prime.q());
    long[] twiddles = new long[1 << logDegree];
    long power = 1;
    for (int i = 0; i < twiddles.length; i++) {
      twiddles[Integer.reverse(i) >>> (Integer.SIZE - logDegree)] = power;
      power = q.multiply(power, prime.root());
    }
    return prime.withQuotients(twiddles);
  }

  /** The directory of a basis, for a table of the given primes, which include its own. */
  public static long[] directory(Basis basis, List<Prime> tabulated) {
    int n = basis.degree();
    return basis.table(prime -> {
      Modulus q = Modulus.of(prime.q());
      long scale = q.inverse(n);
      long[] last = prime.withQuotients(scale, q.multiply(scale, q.power(prime.root(), n / 2)));
      long start = (long) tabulated.indexOf(prime) * n;
      return new long[] {prime.q(), start, last[0], last[1], last[2], last[3]};
    });
  }

  U64 modulus() {
    return record.get(0);
  }

  Pair get(U32 index) {
    return table.apply(start.plus(index));
  }

  /** 1/N. */
  Pair scale() {
    return new Pair(record.get(SCALE), record.get(SCALE + 1));
  }

  /** The twiddle of the stage with one block, over N. */
  Pair scaledTwiddle() {
    return new Pair(record.get(SCALED_TWIDDLE), record.get(SCALED_TWIDDLE + 1));
  }
}
