package org.polyring.internal.format;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.Limits;

/**
 * All of a record but its rows of coefficients, whose sizes it determines. One that was read is
 * within the limits.
 *
 * @param count the number of coefficients in a row
 * @param signedWidth the bits of one coefficient in a ring without q, and otherwise 0
 */
public record RecordHeader(Envelope form, RingRecord ring, int count, int signedWidth) {
  private static final int MAX_RING_BYTES = 256 << 20;

  public RecordHeader {
    boolean signed = form != Envelope.RING && ring.moduli().isEmpty();
    if (signed ? signedWidth < 1 || signedWidth > Limits.MAX_BITS + 1 : signedWidth != 0) {
      throw new IllegalArgumentException(
          "the record's integer width is %d; it must be from 1 to 16385 for a polynomial without q, and otherwise 0"
              .formatted(signedWidth));
    }
    long bits = 0;
    for (int limb = 0; limb < ring.moduli().size(); limb++) {
      bits += Math.max(Long.SIZE, ring.width(limb));
    }
    long bytes = BitPacking.byteLength(count, bits + signedWidth);
    if (bytes > Limits.MAX_VALUE_BYTES) {
      throw new IllegalArgumentException(
          "the record's polynomial takes %d bytes; the limit is 1 GiB".formatted(bytes));
    }
  }

  /** Reads a header of this form, and of this ring if one is expected. */
  public static RecordHeader read(InputStream in, Envelope form, @Nullable RingRecord expected)
      throws IOException {
    int[] fields = form.read(in, 4);
    long claimed = (long) fields[0] << Integer.SIZE | Integer.toUnsignedLong(fields[1]);
    int count = Sections.limited(
        claimed, form == Envelope.RING ? 0 : Limits.MAX_DEGREE + 1, "coefficients");
    byte[] bytes = Sections.read(in, requireRingBytes(fields[3]), "the ring");
    if (expected != null && !Arrays.equals(bytes, expected.bytes())) {
      throw new IllegalArgumentException("the record's ring has %s, but %s was expected"
          .formatted(RingRecord.parse(bytes), expected));
    }
    return new RecordHeader(
        form, expected == null ? RingRecord.parse(bytes) : expected, count, fields[2]);
  }

  public void write(OutputStream out) throws IOException {
    form.write(out, 0, count, signedWidth, requireRingBytes(ring.bytes().length));
    Sections.write(ring.bytes(), out);
  }

  int rows() {
    return Math.max(1, ring.moduli().size());
  }

  BigInteger modulus(int row) {
    return ring.moduli().get(row);
  }

  /** The bits of one coefficient in this row. */
  int width(int row) {
    return signedWidth > 0 ? signedWidth : ring.width(row);
  }

  int rowBytes(int row) {
    return (int) BitPacking.byteLength(count, width(row));
  }

  private static int requireRingBytes(int length) {
    if (length < 0 || length > MAX_RING_BYTES) {
      throw new IllegalArgumentException(
          "the ring's description takes %s bytes; the limit is 256 MiB"
              .formatted(Integer.toUnsignedString(length)));
    }
    return length;
  }
}
