package org.polyring.internal.modular;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigInteger;
import java.nio.ByteOrder;
import org.polyring.ntt.internal.elementwise.WideCombination;

/** Wide integers as digits of 48 bits, lowest first: whole bytes, and narrow enough for doubles. */
final class WideDigits {
  static final int BITS = WideCombination.BITS;
  static final long BASE = 1L << BITS;

  private static final int BYTES = BITS / Byte.SIZE;
  /** A digit is read and written as the low end of a long, so its bytes follow two others. */
  private static final int MARGIN = Long.BYTES - BYTES;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private WideDigits() {}

  static int count(int bits) {
    return (bits + BITS - 1) / BITS;
  }

  /** Writes digit d of values[from + j], which is not negative, to rows[d][j]. */
  static void split(BigInteger[] values, int from, long[][] rows) {
    for (int j = 0; j < rows[0].length; j++) {
      byte[] bytes = values[from + j].toByteArray();
      int d = 0, end = bytes.length;
      for (; end >= Long.BYTES; end -= BYTES) {
        rows[d++][j] = (long) LONGS.get(bytes, end - Long.BYTES) & (BASE - 1);
      }
      long top = 0;
      for (int i = 0; i < end; i++) {
        top = top << Byte.SIZE | (bytes[i] & 0xFF);
      }
      for (; d < rows.length; d++, top >>>= BITS) {
        rows[d][j] = top & (BASE - 1);
      }
    }
  }

  /** Room for {@link #put} to write so many digits. */
  static int bytes(int count) {
    return MARGIN + count * BYTES;
  }

  /** Writes digit d of the number that ends here. Digits go in rising order, as each clears part of the next. */
  static void put(byte[] buffer, int end, int d, long digit) {
    LONGS.set(buffer, end - Long.BYTES - d * BYTES, digit);
  }
}
