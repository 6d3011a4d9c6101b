package org.polyring.internal.format;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigInteger;
import java.util.Arrays;

/** The rows of a record, which follow its header. */
public final class RowCodec {
  private RowCodec() {}

  public static void write(Envelope form, RingRecord ring, long[][] rows, OutputStream out)
      throws IOException {
    var header = new RecordHeader(form, ring, rows[0].length, 0);
    header.write(out);
    try (var codec = new WordRows(header.count())) {
      for (int limb = 0; limb < rows.length; limb++) {
        codec.write(rows[limb], header.width(limb), out);
      }
    }
  }

  public static void write(RingRecord ring, BigInteger[] values, OutputStream out)
      throws IOException {
    var header = new RecordHeader(
        Envelope.COEFFICIENTS,
        ring,
        values.length,
        ring.moduli().isEmpty() ? signedWidth(values) : 0);
    header.write(out);
    Sections.write(BitPacking.pack(values, header.width(0)), out);
  }

  /** Takes in the rows as they arrive, and returns them to be read once their checksums hold. */
  public static InputStream verified(RecordHeader header, InputStream in) throws IOException {
    var rows = new ByteArrayOutputStream();
    for (int limb = 0; limb < header.rows(); limb++) {
      Sections.write(Sections.read(in, header.rowBytes(limb), "row " + limb), rows);
    }
    return new ByteArrayInputStream(rows.toByteArray());
  }

  /** Reads into rows of the header's length, and returns them. */
  public static long[][] readWords(RecordHeader header, InputStream in, long[][] rows)
      throws IOException {
    try (var codec = new WordRows(header.count())) {
      for (int limb = 0; limb < rows.length; limb++) {
        codec.read(in, header.width(limb), header.modulus(limb).longValue() - 1, rows[limb], limb);
      }
    }
    return rows;
  }

  public static BigInteger[] readIntegers(RecordHeader header, InputStream in) throws IOException {
    byte[] row = Sections.read(in, header.rowBytes(0), "row 0");
    int width = header.width(0);
    boolean signed = header.ring().moduli().isEmpty();
    BigInteger[] values = BitPacking.unpack(row, header.count(), width);
    for (int i = 0; i < values.length; i++) {
      if (signed && values[i].testBit(width - 1)) {
        values[i] = values[i].subtract(BigInteger.ONE.shiftLeft(width));
      } else if (!signed && values[i].compareTo(header.modulus(0)) >= 0) {
        throw new IllegalArgumentException(
            "the record is not canonical: coefficient %d is not below the modulus".formatted(i));
      }
    }
    Sections.requireCanonical(
        !signed || width == signedWidth(values),
        "its integers are wider than the largest one needs");
    return values;
  }

  private static int signedWidth(BigInteger[] values) {
    return 1 + Arrays.stream(values).mapToInt(BigInteger::bitLength).max().orElse(0);
  }
}
