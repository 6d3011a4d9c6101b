package org.polyring;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.polyring.internal.Limits;

/**
 * All of a record but its rows of coefficients, whose sizes it determines. An instance is within
 * the limits.
 *
 * @param coefficients the number of coefficients in a row
 * @param signedWidth the bits of one coefficient in a ring without q, and otherwise 0
 */
record ByteHeader(Form form, RingRecord ring, long coefficients, int signedWidth) {
  private static final int MAGIC = 0x504C5952; // "PLYR"
  private static final int VERSION = 1;
  private static final int LENGTH = 22;
  private static final int MAX_RING_BYTES = 256 << 20;

  /** What a record holds. */
  enum Form {
    RING(0, "a ring", "readRing"),
    COEFFICIENTS(1, "coefficients", "readPoly"),
    EVALUATIONS(2, "evaluations", "readNttPoly");

    private final int code;
    private final String content;
    private final String reader;

    Form(int code, String content, String reader) {
      this.code = code;
      this.content = content;
      this.reader = reader;
    }

    private static Form of(int code) {
      return Arrays.stream(values())
          .filter(form -> form.code == code)
          .findFirst()
          .orElseThrow(() ->
              new IllegalArgumentException("the record's form is " + code + "; it must be 0 to 2"));
    }
  }

  ByteHeader {
    int most = form == Form.RING ? 0 : Limits.MAX_DEGREE + 1;
    if (coefficients < 0 || coefficients > most) {
      throw new IllegalArgumentException("the record claims %s coefficients; the limit is %d"
          .formatted(Long.toUnsignedString(coefficients), most));
    }
    boolean signed = form != Form.RING && ring.moduli().isEmpty();
    if (signed ? signedWidth < 1 || signedWidth > Limits.MAX_BITS + 1 : signedWidth != 0) {
      throw new IllegalArgumentException(
          "the record's integer width is %d; it must be from 1 to 16385 for a polynomial without q, and otherwise 0"
              .formatted(signedWidth));
    }
    long bits = ring.moduli().stream()
        .mapToLong(q -> Math.max(Long.SIZE, q.subtract(BigInteger.ONE).bitLength()))
        .sum();
    long bytes = BitPacking.byteLength(coefficients, bits + signedWidth);
    if (bytes > Limits.MAX_VALUE_BYTES) {
      throw new IllegalArgumentException(
          "the record's polynomial takes %d bytes; the limit is 1 GiB".formatted(bytes));
    }
  }

  static ByteHeader read(InputStream in, Form expected) throws IOException {
    byte[] bytes = Sections.readFully(in, LENGTH, "the header");
    ByteBuffer fields = ByteBuffer.wrap(bytes);
    if (fields.getInt() != MAGIC) {
      throw new IllegalArgumentException("the input is no Polyring record: those start with PLYR");
    }
    int version = Byte.toUnsignedInt(fields.get());
    if (version != VERSION) {
      throw new IllegalArgumentException(
          "the record has format %d, but this release reads format %d".formatted(version, VERSION));
    }
    Sections.verify(bytes, in, "the header");
    Form form = Form.of(Byte.toUnsignedInt(fields.get()));
    if (form != expected) {
      throw new IllegalArgumentException("the record holds %s, not %s; read it with %s"
          .formatted(form.content, expected.content, form.reader));
    }
    long coefficients = fields.getLong();
    int signedWidth = fields.getInt();
    int ringBytes = requireRingBytes(fields.getInt());
    RingRecord ring = RingRecord.parse(Sections.read(in, ringBytes, "the ring"));
    return new ByteHeader(form, ring, coefficients, signedWidth);
  }

  void write(OutputStream out) throws IOException {
    byte[] description = ring.toBytes();
    ByteBuffer fields = ByteBuffer.allocate(LENGTH)
        .putInt(MAGIC)
        .put((byte) VERSION)
        .put((byte) form.code)
        .putLong(coefficients)
        .putInt(signedWidth)
        .putInt(requireRingBytes(description.length));
    Sections.write(fields.array(), out);
    Sections.write(description, out);
  }

  int count() {
    return (int) coefficients;
  }

  int rows() {
    return Math.max(1, ring.moduli().size());
  }

  BigInteger modulus(int row) {
    return ring.moduli().get(row);
  }

  /** The bits of one coefficient in this row. */
  int width(int row) {
    return signedWidth > 0 ? signedWidth : modulus(row).subtract(BigInteger.ONE).bitLength();
  }

  int rowBytes(int row) {
    return (int) BitPacking.byteLength(coefficients, width(row));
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
