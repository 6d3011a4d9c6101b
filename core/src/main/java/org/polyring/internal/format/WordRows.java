package org.polyring.internal.format;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * Rows of words as sections of a record, a whole word at a time. They pass through one small
 * buffer, which stays in cache and is zeroed at the end.
 */
public final class WordRows implements AutoCloseable {
  /** A multiple of 8, so that a chunk ends on a byte. */
  private static final int CHUNK = 2048;

  /** A value of up to this many bits lies within 8 bytes, wherever it starts. */
  private static final int NARROW = Long.SIZE - 7;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private final byte[] buffer;
  private final CRC32C crc = new CRC32C();

  /** For rows of this length. */
  public WordRows(int length) {
    buffer = new byte[(Math.min(length, CHUNK) + 2) * Long.BYTES];
  }

  /** Writes values of this many bits. */
  public void write(long[] row, int width, OutputStream out) throws IOException {
    crc.reset();
    for (int from = 0; from < row.length && width > 0; from += CHUNK) {
      int to = Math.min(row.length, from + CHUNK),
          bytes = (int) BitPacking.byteLength(to - from, width);
      pack(row, from, to, width);
      crc.update(buffer, 0, bytes);
      out.write(buffer, 0, bytes);
    }
    Sections.writeChecksum(crc, out);
  }

  private void pack(long[] row, int from, int to, int width) {
    byte[] bytes = buffer;
    long word = 0;
    if (width <= NARROW) {
      // Each store has the bits left over in the last byte, and then the value.
      for (int i = from, bit = 0; i < to; i++, bit += width) {
        word = word << width | row[i];
        LONGS.set(bytes, bit >>> 3, word << -(width + (bit & 7)));
      }
      return;
    }
    for (int i = from, bit = 0; i < to; i++, bit += width) {
      long value = row[i] << -width;
      LONGS.set(bytes, bit >>> 3, word << 1 << ~(bit & 7) | value >>> (bit & 7));
      bytes[(bit >>> 3) + Long.BYTES] = (byte) (value << (8 - (bit & 7)));
      word = row[i];
    }
  }

  /** Reads values of this many bits, and refuses any above the largest, which is unsigned. */
  public void read(InputStream in, int width, long largest, long[] row, int limb)
      throws IOException {
    crc.reset();
    long above = 0, padding = 0, total = 0;
    for (int from = 0; from < row.length && width > 0; from += CHUNK) {
      int to = Math.min(row.length, from + CHUNK),
          bytes = (int) BitPacking.byteLength(to - from, width);
      int got = in.readNBytes(buffer, 0, bytes);
      total += got;
      if (got < bytes) {
        throw Sections.truncated("row " + limb, BitPacking.byteLength(row.length, width), total);
      }
      crc.update(buffer, 0, bytes);
      above |= unpack(row, from, to, width, largest);
      padding = buffer[bytes - 1] & ((1 << (-(to - from) * width & 7)) - 1);
    }
    if (width == 0) {
      Arrays.fill(row, 0);
    }
    Sections.verify(crc, in, "row " + limb);
    Sections.requireCanonical(padding == 0, BitPacking.PADDING);
    for (int i = 0; above < 0 && i < row.length; i++) {
      if (Long.compareUnsigned(row[i], largest) > 0) {
        throw new IllegalArgumentException(
            "the record is not canonical: residue %d of limb %d is not below the modulus"
                .formatted(i, limb));
      }
    }
  }

  /** Returns a negative number if a value may be above the largest. */
  private long unpack(long[] row, int from, int to, int width, long largest) {
    byte[] bytes = buffer;
    long above = 0;
    if (width <= NARROW) {
      for (int i = from, bit = 0; i < to; i++, bit += width) {
        long value = (long) LONGS.get(bytes, bit >>> 3) << (bit & 7) >>> -width;
        row[i] = value;
        above |= largest - value;
      }
      return above;
    }
    for (int i = from, bit = 0; i < to; i++, bit += width) {
      long top = (long) LONGS.get(bytes, bit >>> 3) << (bit & 7);
      long value = (top | (bytes[(bit >>> 3) + Long.BYTES] & 0xFF) >>> (8 - (bit & 7))) >>> -width;
      row[i] = value;
      above |= largest - value;
    }
    return width == Long.SIZE ? 0 : above;
  }

  @Override
  public void close() {
    Arrays.fill(buffer, (byte) 0);
  }
}
