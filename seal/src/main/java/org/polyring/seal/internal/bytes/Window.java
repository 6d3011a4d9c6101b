package org.polyring.seal.internal.bytes;

import java.io.IOException;
import java.io.InputStream;

/** Exactly the next so many bytes of a stream, which it leaves open. */
final class Window extends InputStream {
  private final InputStream in;
  private long left;

  Window(InputStream in, long length) {
    this.in = in;
    this.left = length;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] bytes, int from, int length) throws IOException {
    if (left == 0) {
      return -1;
    }
    int count = in.read(bytes, from, (int) Math.min(length, left));
    if (count < 0) {
      throw new IllegalArgumentException(
          "it is truncated: %d bytes that its header counts are missing".formatted(left));
    }
    left -= count;
    return count;
  }
}
