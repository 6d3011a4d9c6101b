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
    byte[] bytes = readFully(in, length, name);
    verify(checksum(bytes), in, name);
    return bytes;
  }

  static void writeChecksum(CRC32C crc, OutputStream out) throws IOException {
    out.write(ByteBuffer.allocate(Integer.BYTES).putInt((int) crc.getValue()).array());
  }

  static void verify(CRC32C crc, InputStream in, String name) throws IOException {
    byte[] stored = readFully(in, Integer.BYTES, "the checksum of " + name);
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

  /** A count from a record, which is unsigned, if it is within its limit. */
  static int limited(long count, int limit, String what) {
    if (count < 0 || count > limit) {
      throw new IllegalArgumentException("the record claims %s %s; the limit is %d"
          .formatted(Long.toUnsignedString(count), what, limit));
    }
    return (int) count;
  }

  /** Refuses a record that is whole, but is not what a writer would have written. */
  public static void requireCanonical(boolean holds, String rule) {
    if (!holds) {
      throw new IllegalArgumentException("the record is not canonical: " + rule);
    }
  }

  static IllegalArgumentException truncated(String name, long needed, long got) {
    return new IllegalArgumentException(
        "the record is truncated: %s needs %d bytes, but the input ends after %d"
            .formatted(name, needed, got));
  }

  static CRC32C checksum(byte[] bytes) {
    var crc = new CRC32C();
    crc.update(bytes);
    return crc;
  }
}
