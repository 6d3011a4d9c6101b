package org.polyring.schemes.internal;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import java.util.zip.Checksum;

/**
 * The frame of every stored object. It starts with magic, version, kind, length, fields and a
 * CRC-32C of all that. Polynomials follow as records of their own. From version 2 on, a checksum of
 * the whole object ends it. docs/byte-format.md has the layout.
 *
 * <p>Fields may be secret, so the buffer that holds them is wiped when a call ends.
 */
public final class Header {
  /** What a header introduces. Stored objects hold the codes, so these never change. */
  public enum Kind {
    PARAMETERS(1, "parameters"),
    SECRET_KEY(2, "a secret key"),
    PUBLIC_KEY(3, "a public key"),
    EVALUATION_KEYS(4, "evaluation keys"),
    CIPHERTEXT(5, "a ciphertext"),
    SHARE(6, "a party's share"),
    KEY_PIECE(7, "a secret key piece"),
    THRESHOLD_KEY(8, "a threshold key"),
    TFHE_PARAMETERS(16, "TFHE parameters"),
    TFHE_SECRET_KEY(17, "a TFHE secret key"),
    TFHE_EVALUATION_KEYS(18, "TFHE evaluation keys"),
    TFHE_CIPHERTEXT(19, "a TFHE ciphertext"),
    TFHE_INTEGER(20, "a TFHE integer"),
    TFHE_PUBLIC_KEY(21, "a TFHE public key"),
    TFHE_LIST(22, "a TFHE list"),
    TFHE_RESULT(23, "a TFHE result");

    private final int code;
    private final String noun;

    Kind(int code, String noun) {
      this.code = code;
      this.noun = noun;
    }
  }

  /** Takes the fields of a header of some version. It must use them up, and not keep the buffer. */
  public interface Parser<F> {
    F parse(ByteBuffer fields, int version);
  }

  /** Writes an object's records to the stream that it is given. */
  public interface RecordWriter {
    void write(OutputStream records) throws IOException;
  }

  /** Makes an object of its parsed fields, and of its records in the stream that it is given. */
  public interface RecordReader<F, T> {
    T read(F fields, InputStream records) throws IOException;
  }

  /** The newest version. */
  public static final int VERSION = 2;

  private static final int MAGIC = 0x504c5953; // PLYS
  private static final int PREFIX_BYTES = 8;
  private static final int MAX_FIELD_BYTES = 0xffff;

  private Header() {}

  /** Writes an object in the newest version. Its fields take at most 65,535 bytes. */
  public static void write(
      OutputStream out, Kind kind, Consumer<ByteBuffer> fields, RecordWriter records)
      throws IOException {
    write(out, kind, VERSION, fields, records);
  }

  /** The bytes of an object that has no records and no secret, in the version of one's choice. */
  public static byte[] toBytes(Kind kind, int version, Consumer<ByteBuffer> fields) {
    var out = new ByteArrayOutputStream();
    try {
      write(out, kind, Checks.range("the version", version, 1, VERSION), fields, records -> {});
    } catch (IOException e) {
      throw new AssertionError("an array cannot fail to be written", e);
    }
    return out.toByteArray();
  }

  private static void write(
      OutputStream out, Kind kind, int version, Consumer<ByteBuffer> fields, RecordWriter records)
      throws IOException {
    var checked = new CheckedOutputStream(out, new CRC32());
    ByteBuffer buffer = ByteBuffer.allocate(PREFIX_BYTES + MAX_FIELD_BYTES + Integer.BYTES);
    try {
      buffer.putInt(MAGIC).put((byte) version).put((byte) kind.code).putChar((char) 0);
      fields.accept(buffer.limit(PREFIX_BYTES + MAX_FIELD_BYTES));
      int end = buffer.position();
      buffer.putChar(PREFIX_BYTES - Character.BYTES, (char) (end - PREFIX_BYTES));
      buffer.limit(buffer.capacity()).putInt(checksum(buffer.array(), end));
      checked.write(buffer.array(), 0, buffer.position());
    } finally {
      Arrays.fill(buffer.array(), 0, buffer.position(), (byte) 0);
    }
    records.write(checked);
    if (version > 1) {
      out.write(seal(checked.getChecksum()));
    }
  }

  /** Reads exactly one object that has no records, of any version. */
  public static <T> T read(InputStream in, Kind kind, Parser<T> parser) throws IOException {
    return read(in, kind, parser, (fields, records) -> fields);
  }

  /**
   * Reads exactly one object, of any version. If it is refused after the parser or the reader has
   * returned something {@link AutoCloseable}, such as a secret key, that is closed.
   */
  public static <F, T> T read(
      InputStream in, Kind kind, Parser<F> parser, RecordReader<F, T> reader) throws IOException {
    var checked = new CheckedInputStream(in, new CRC32());
    byte[] prefix = new byte[PREFIX_BYTES];
    fill(checked, prefix, 0, "the header", kind);
    ByteBuffer start = ByteBuffer.wrap(prefix);
    requireMagic(start.getInt(), kind);
    int version = requireVersion(Byte.toUnsignedInt(start.get()));
    requireKind(start.get(), kind);
    int length = start.getChar();
    byte[] header = Arrays.copyOf(prefix, PREFIX_BYTES + length + Integer.BYTES);
    F fields;
    try {
      fill(checked, header, PREFIX_BYTES, "the header", kind);
      fields = parse(verifiedFields(header, length, kind), version, kind, parser);
    } finally {
      Arrays.fill(header, (byte) 0);
    }
    Object made = fields;
    try {
      T value = reader.read(fields, checked);
      made = value;
      if (version > 1) {
        requireSeal(in, checked.getChecksum(), kind);
      }
      return value;
    } catch (IOException | RuntimeException refusal) {
      discard(made, refusal);
      throw refusal;
    }
  }

  private static ByteBuffer verifiedFields(byte[] header, int length, Kind kind) {
    ByteBuffer whole = ByteBuffer.wrap(header);
    if (whole.getInt(PREFIX_BYTES + length) != checksum(header, PREFIX_BYTES + length)) {
      throw new IllegalArgumentException(
          "the header of %s is corrupt: its checksum does not match".formatted(kind.noun));
    }
    return whole.slice(PREFIX_BYTES, length);
  }

  private static <F> F parse(ByteBuffer fields, int version, Kind kind, Parser<F> parser) {
    F value;
    try {
      value = parser.parse(fields, version);
    } catch (BufferUnderflowException e) {
      throw new IllegalArgumentException("the header of %s is too short".formatted(kind.noun), e);
    }
    if (fields.hasRemaining()) {
      var refusal =
          new IllegalArgumentException("the header of %s is too long".formatted(kind.noun));
      discard(value, refusal);
      throw refusal;
    }
    return value;
  }

  private static void discard(Object value, Exception refusal) {
    if (value instanceof AutoCloseable secret) {
      try {
        secret.close();
      } catch (Exception e) {
        refusal.addSuppressed(e);
      }
    }
  }

  /**
   * The last bytes of an object. A CRC over sections that end in the same CRC loses some or all of
   * what it knew of each, so this one has another polynomial than the sections' CRC-32C. The
   * product with an odd number does the same for a CRC-32 around whole objects, such as the digits
   * of an integer: it is one to one, and not linear over GF(2).
   */
  private static byte[] seal(Checksum crc32) {
    return ByteBuffer.allocate(Integer.BYTES)
        .putInt((int) crc32.getValue() * 0x9e3779b1)
        .array();
  }

  private static void requireSeal(InputStream in, Checksum crc32, Kind kind) throws IOException {
    byte[] stored = new byte[Integer.BYTES];
    fill(in, stored, 0, "the last checksum", kind);
    if (!Arrays.equals(stored, seal(crc32))) {
      throw new IllegalArgumentException(
          "the parts of %s do not belong together: its last checksum does not match; get a whole copy from its writer"
              .formatted(kind.noun));
    }
  }

  private static void requireMagic(int magic, Kind kind) {
    if (magic != MAGIC) {
      throw new IllegalArgumentException(
          "the input should hold %s, but does not start with PLYS".formatted(kind.noun));
    }
  }

  private static int requireVersion(int version) {
    if (version < 1 || version > VERSION) {
      throw new IllegalArgumentException(
          "the input has format version %d, and this release reads 1 to %d; use the release that wrote it"
              .formatted(version, VERSION));
    }
    return version;
  }

  private static void requireKind(int code, Kind expected) {
    if (code != expected.code) {
      String found = Arrays.stream(Kind.values())
          .filter(kind -> kind.code == code)
          .map(kind -> kind.noun)
          .findAny()
          .orElse("an unknown kind of object");
      throw new IllegalArgumentException(
          "the input should hold %s, but holds %s".formatted(expected.noun, found));
    }
  }

  /** Reads into the rest of an array, and so makes no other copy. */
  private static void fill(InputStream in, byte[] bytes, int from, String part, Kind kind)
      throws IOException {
    if (in.readNBytes(bytes, from, bytes.length - from) < bytes.length - from) {
      throw new IllegalArgumentException(
          "the input is truncated: it ends within %s of %s".formatted(part, kind.noun));
    }
  }

  private static int checksum(byte[] bytes, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }
}
