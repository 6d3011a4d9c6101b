package org.polyring.seal.internal.bytes;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;

/**
 * The 16 bytes before each of SEAL's objects, and before each object inside one.
 *
 * @param minor the version is 4.minor
 * @param length the bytes that follow
 */
record Header(int minor, Compression compression, long length) {
  static final int BYTES = 16;

  private static final short MAGIC = (short) 0xA15E;
  private static final byte MAJOR = 4;

  /** "Xq", with which the magic number starts in Base64. */
  private static final short BASE64_MAGIC = 0x7158;

  static Header parse(byte[] bytes) {
    if (bytes.length < BYTES) {
      throw new IllegalArgumentException(
          "it is truncated: it has %d bytes, and SEAL's header alone has %d"
              .formatted(bytes.length, BYTES));
    }
    ByteBuffer fields = ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
    short magic = fields.getShort();
    if (magic == BASE64_MAGIC) {
      throw new IllegalArgumentException("it is Base64 text; decode it first");
    }
    if (magic != MAGIC || fields.get() != BYTES) {
      throw new IllegalArgumentException(
          "it lacks SEAL's header, which starts with the bytes 5E A1 10");
    }
    int major = Byte.toUnsignedInt(fields.get()), minor = Byte.toUnsignedInt(fields.get());
    if (major != MAJOR) {
      throw new IllegalArgumentException(
          "SEAL %d.%d wrote it, but only SEAL 4 is read".formatted(major, minor));
    }
    Compression compression = Compression.of(Byte.toUnsignedInt(fields.get()));
    long size = fields.getLong(Long.BYTES);
    if (size < BYTES) {
      throw new IllegalArgumentException(
          "its header gives the impossible size " + Long.toUnsignedString(size));
    }
    return new Header(minor, compression, size - BYTES);
  }

  byte[] toBytes() {
    ByteBuffer fields = ByteBuffer.allocate(BYTES).order(LITTLE_ENDIAN);
    fields.putShort(MAGIC).put((byte) BYTES).put(MAJOR).put((byte) minor).put((byte)
        compression.code);
    return fields.putLong(Long.BYTES, length + BYTES).array();
  }
}
