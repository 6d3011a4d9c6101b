package org.polyring.schemes.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.zip.CRC32C;

/**
 * The start of every stored object: magic, version, kind, length, fields and a CRC-32C of all that.
 * Polynomials follow it as records of their own. The manual's page on schemes has the layout.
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
    TFHE_PARAMETERS(16, "TFHE parameters"),
    TFHE_SECRET_KEY(17, "a TFHE secret key"),
    TFHE_EVALUATION_KEYS(18, "TFHE evaluation keys"),
    TFHE_CIPHERTEXT(19, "a TFHE ciphertext"),
    TFHE_INTEGER(20, "a TFHE integer");

    private final int code;
    private final String noun;

    Kind(int code, String noun) {
      this.code = code;
      this.noun = noun;
    }
  }

  private static final int MAGIC = 0x504c5953; // PLYS
  private static final int VERSION = 1;
  private static final int PREFIX_BYTES = 8;
  private static final int MAX_FIELD_BYTES = 0xffff;

  private Header() {}

  /** Writes a header whose fields, of at most 65,535 bytes, the caller puts into a buffer. */
  public static void write(OutputStream out, Kind kind, Consumer<ByteBuffer> fields)
      throws IOException {
    out.write(toBytes(kind, fields));
  }

  /** The bytes that {@link #write} writes. */
  public static byte[] toBytes(Kind kind, Consumer<ByteBuffer> fields) {
    ByteBuffer buffer = ByteBuffer.allocate(PREFIX_BYTES + MAX_FIELD_BYTES + Integer.BYTES);
    buffer.putInt(MAGIC).put((byte) VERSION).put((byte) kind.code).putChar((char) 0);
    fields.accept(buffer.limit(PREFIX_BYTES + MAX_FIELD_BYTES));
    int end = buffer.position();
    buffer.putChar(PREFIX_BYTES - Character.BYTES, (char) (end - PREFIX_BYTES));
    buffer.limit(buffer.capacity()).putInt(checksum(buffer.array(), end));
    return Arrays.copyOf(buffer.array(), buffer.position());
  }

  /** Reads a header and returns its fields. */
  public static ByteBuffer read(InputStream in, Kind kind) throws IOException {
    byte[] prefix = readExactly(in, PREFIX_BYTES, kind);
    ByteBuffer start = ByteBuffer.wrap(prefix);
    if (start.getInt() != MAGIC) {
      throw new IllegalArgumentException(
          "the input should hold %s, but does not start with PLYS".formatted(kind.noun));
    }
    int version = Byte.toUnsignedInt(start.get());
    if (version != VERSION) {
      throw new IllegalArgumentException(
          "the input has format version %d, and this release reads %d".formatted(version, VERSION));
    }
    requireKind(start.get(), kind);
    int length = start.getChar();
    ByteBuffer whole = ByteBuffer.allocate(PREFIX_BYTES + length + Integer.BYTES);
    whole.put(prefix).put(readExactly(in, length + Integer.BYTES, kind));
    if (whole.getInt(PREFIX_BYTES + length) != checksum(whole.array(), PREFIX_BYTES + length)) {
      throw new IllegalArgumentException(
          "the header of %s is corrupt: its checksum does not match".formatted(kind.noun));
    }
    return whole.slice(PREFIX_BYTES, length);
  }

  /** Reads a header, whose fields the parser must use up exactly. */
  public static <T> T read(InputStream in, Kind kind, Function<ByteBuffer, T> parser)
      throws IOException {
    ByteBuffer fields = read(in, kind);
    try {
      T value = parser.apply(fields);
      if (fields.hasRemaining()) {
        throw new IllegalArgumentException("the header of %s is too long".formatted(kind.noun));
      }
      return value;
    } catch (BufferUnderflowException e) {
      throw new IllegalArgumentException("the header of %s is too short".formatted(kind.noun), e);
    }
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

  private static byte[] readExactly(InputStream in, int length, Kind kind) throws IOException {
    byte[] bytes = in.readNBytes(length);
    if (bytes.length < length) {
      throw new IllegalArgumentException(
          "the input is truncated: it ends within the header of " + kind.noun);
    }
    return bytes;
  }

  private static int checksum(byte[] bytes, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }
}
