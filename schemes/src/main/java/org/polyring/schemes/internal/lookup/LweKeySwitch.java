package org.polyring.schemes.internal.lookup;

import java.util.Arrays;
import java.util.List;
import org.polyring.torus.Gadget;

/**
 * From the long key to the short one. Where they share their first bits, only the rest of a mask
 * needs switching. The key is rounded to its leading 32 bits, far below its noise, which halves the
 * memory that each switch reads. Immutable and thread-safe.
 */
public final class LweKeySwitch {
  /** Several streams at once hide the wait for memory. */
  private static final int STREAMS = 4;

  /** The coefficients whose rows a whole group uses before it goes on, while they are cached. */
  private static final int STRIPE = 2;

  private final LookupKey key;
  private final Gadget gadget;

  /** By coefficient and then level: a mask and its body. */
  private final int[][] rows;

  LweKeySwitch(LookupKey key) {
    this.key = key;
    gadget = key.switchGadget();
    rows = key.switchRows();
  }

  /** The leading 32 bits of a residue modulo 2^modulusBits, rounded. */
  public static int leading(long word, int modulusBits) {
    int dropped = modulusBits - Integer.SIZE;
    return (int) ((word + (1L << dropped >> 1)) >>> dropped);
  }

  /** Switches all in one pass over the key. */
  List<long[]> apply(List<long[]> ciphertexts) {
    List<Sum> sums = ciphertexts.stream().map(Sum::new).toList();
    for (int from = 0, count = rows.length / gadget.levels(); from < count; from += STRIPE) {
      for (Sum sum : sums) {
        sum.addRows(from, Math.min(count, from + STRIPE));
      }
    }
    return sums.stream().map(Sum::finish).toList();
  }

  /** One switch under way. */
  private final class Sum {
    private final long[][] digits;
    private final int[] words = new int[key.lweDimension() + 1];
    private final int[] chosen = new int[STREAMS];
    private final int[] factors = new int[STREAMS];
    private int waiting;

    Sum(long[] ciphertext) {
      int body = ciphertext.length - 1;
      digits = gadget.decompose(Arrays.copyOfRange(ciphertext, key.sharedBits(), body));
      for (int i = 0; i < key.sharedBits(); i++) {
        words[i] = leading(ciphertext[i], key.modulusBits());
      }
      words[words.length - 1] = leading(ciphertext[body], key.modulusBits());
    }

    /** A mask is public, so its zero digits may be skipped. */
    void addRows(int from, int to) {
      for (int i = from; i < to; i++) {
        for (int level = 0; level < digits.length; level++) {
          chosen[waiting] = i * digits.length + level;
          factors[waiting] = (int) digits[level][i];
          if (factors[waiting] != 0 && ++waiting == STREAMS) {
            addWaiting();
          }
        }
      }
    }

    long[] finish() {
      Arrays.fill(factors, waiting, STREAMS, 0);
      addWaiting();
      int dropped = key.modulusBits() - Integer.SIZE;
      return Arrays.stream(words)
          .mapToLong(w -> Integer.toUnsignedLong(w) << dropped)
          .toArray();
    }

    private void addWaiting() {
      int[] a = rows[chosen[0]], b = rows[chosen[1]], c = rows[chosen[2]], d = rows[chosen[3]];
      int fa = factors[0], fb = factors[1], fc = factors[2], fd = factors[3];
      int[] sum = words;
      for (int i = 0; i < sum.length; i++) {
        sum[i] += a[i] * fa + b[i] * fb + c[i] * fc + d[i] * fd;
      }
      waiting = 0;
    }
  }
}
