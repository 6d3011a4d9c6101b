package org.polyring.schemes.tfhe;

import java.util.Arrays;
import org.polyring.sampling.Sampler;
import org.polyring.torus.Gadget;

/**
 * From the long key to the short one. Where they share their first bits, only the rest of a mask
 * needs switching. The key is rounded to its leading 32 bits, far below its noise, which halves the
 * memory that each switch reads. Immutable and thread-safe.
 */
final class LweKeySwitch {
  /** Several streams at once hide the wait for memory. */
  private static final int STREAMS = 4;

  private final int dimension;
  private final int sharedBits;
  private final int droppedBits;
  private final Gadget gadget;

  /** By coefficient and then level: a mask and its body. */
  private final int[][] rows;

  LweKeySwitch(TfheParameters parameters, Sampler masks, long[] bodies) {
    dimension = parameters.lweDimension();
    sharedBits = parameters.sharedBits();
    droppedBits = parameters.set.modulusBits - Integer.SIZE;
    gadget = gadget(parameters);
    rows = new int[bodies.length][dimension + 1];
    for (int r = 0; r < rows.length; r++) {
      long[] mask = masks.uniform(parameters.ring, dimension);
      for (int i = 0; i < dimension; i++) {
        rows[r][i] = leading(mask[i]);
      }
      rows[r][dimension] = leading(bodies[r]);
    }
  }

  static Gadget gadget(TfheParameters parameters) {
    return Gadget.of(parameters.torus, parameters.set.lwe.baseBits(), parameters.set.lwe.levels());
  }

  private int leading(long word) {
    return (int) ((word + (1L << droppedBits >> 1)) >>> droppedBits);
  }

  long[] apply(long[] ciphertext) {
    int body = ciphertext.length - 1, levels = gadget.levels();
    long[][] digits = gadget.decompose(Arrays.copyOfRange(ciphertext, sharedBits, body));
    int[] sum = new int[dimension + 1];
    for (int i = 0; i < sharedBits; i++) {
      sum[i] = leading(ciphertext[i]);
    }
    sum[dimension] = leading(ciphertext[body]);

    // A mask is public, so its zero digits may be skipped.
    int[] chosen = new int[STREAMS], factors = new int[STREAMS];
    int waiting = 0;
    for (int r = 0; r < rows.length; r++) {
      chosen[waiting] = r;
      factors[waiting] = (int) digits[r % levels][r / levels];
      if (factors[waiting] != 0 && ++waiting == STREAMS) {
        accumulate(chosen, factors, sum);
        waiting = 0;
      }
    }
    Arrays.fill(factors, waiting, STREAMS, 0);
    accumulate(chosen, factors, sum);

    long[] out = new long[sum.length];
    Arrays.setAll(out, i -> Integer.toUnsignedLong(sum[i]) << droppedBits);
    return out;
  }

  private void accumulate(int[] chosen, int[] factors, int[] sum) {
    int[] a = rows[chosen[0]], b = rows[chosen[1]], c = rows[chosen[2]], d = rows[chosen[3]];
    int fa = factors[0], fb = factors[1], fc = factors[2], fd = factors[3];
    for (int i = 0; i < sum.length; i++) {
      sum[i] += a[i] * fa + b[i] * fb + c[i] * fc + d[i] * fd;
    }
  }
}
