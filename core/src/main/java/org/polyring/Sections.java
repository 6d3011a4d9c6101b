package org.polyring;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** The parts of a record in the byte format: bytes of a known length, then their CRC-32C. */
final class Sections {
  private Sections() {}

  static void write(byte[] bytes, OutputStream out) throws IOException {
    out.write(bytes);
    out.write(checksum(bytes));
  }

  static byte[] read(InputStream in, int length, String name) throws IOException {
    return verify(readFully(in, length, name), in, name);
  }

  /** Reads the checksum that follows these bytes, and returns them if it is theirs. */
  static byte[] verify(byte[] bytes, InputStream in, String name) throws IOException {
    if (!Arrays.equals(checksum(bytes), readFully(in, Integer.BYTES, "the checksum of " + name))) {
      throw new IllegalArgumentException(
          "the record is corrupt: the checksum of %s does not match".formatted(name));
    }
    return bytes;
  }

  /** {@code readNBytes} allocates in proportion to what it gets, not to what it is asked for. */
  static byte[] readFully(InputStream in, int length, String name) throws IOException {
    byte[] bytes = in.readNBytes(length);
    if (bytes.length < length) {
      throw new IllegalArgumentException(
          "the record is truncated: %s needs %d bytes, but the input ends after %d"
              .formatted(name, length, bytes.length));
    }
    return bytes;
  }

  private static byte[] checksum(byte[] bytes) {
    var crc = new CRC32C();
    crc.update(bytes);
    return ByteBuffer.allocate(Integer.BYTES).putInt((int) crc.getValue()).array();
  }
}
