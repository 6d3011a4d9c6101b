package org.polyring.internal.format;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** The parts of a record in the byte format: bytes of a known length, then their CRC-32C. */
public final class Sections {
  private Sections() {}

  public static void write(byte[] bytes, OutputStream out) throws IOException {
    out.write(bytes);
    writeChecksum(checksum(bytes), out);
  }

  public static byte[] read(InputStream in, int length, String name) throws IOException {
    return verify(readFully(in, length, name), in, name);
  }

  static void writeChecksum(CRC32C crc, OutputStream out) throws IOException {
    out.write(ByteBuffer.allocate(Integer.BYTES).putInt((int) crc.getValue()).array());
  }

  /** Reads the checksum that follows these bytes, and returns them if it is theirs. */
  static byte[] verify(byte[] bytes, InputStream in, String name) throws IOException {
    verify(checksum(bytes), in, name);
    return bytes;
  }

  static void verify(CRC32C crc, InputStream in, String name) throws IOException {
    byte[] stored = new byte[Integer.BYTES];
    int got = in.readNBytes(stored, 0, stored.length);
    if (got < stored.length) {
      throw truncated("the checksum of " + name, stored.length, got);
    }
    if (ByteBuffer.wrap(stored).getInt() != (int) crc.getValue()) {
      throw new IllegalArgumentException(
          "the record is corrupt: the checksum of %s does not match".formatted(name));
    }
  }

  /** {@code readNBytes} allocates in proportion to what it gets, not to what it is asked for. */
  static byte[] readFully(InputStream in, int length, String name) throws IOException {
    byte[] bytes = in.readNBytes(length);
    if (bytes.length < length) {
      throw truncated(name, length, bytes.length);
    }
    return bytes;
  }

  static IllegalArgumentException truncated(String name, long needed, long got) {
    return new IllegalArgumentException(
        "the record is truncated: %s needs %d bytes, but the input ends after %d"
            .formatted(name, needed, got));
  }

  private static CRC32C checksum(byte[] bytes) {
    var crc = new CRC32C();
    crc.update(bytes);
    return crc;
  }
}
