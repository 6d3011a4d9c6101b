package org.polyring.gpu.spirv;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Numbers of any width as words, lowest first. The spare bits of the last word repeat the sign of a
 * signed integer, and are otherwise zero.
 */
final class Literals {
  /** What fits an instruction, after its opcode, type and result. */
  static final int MAX_WIDTH = (Instruction.MAX_WORDS - 3) * Integer.SIZE;

  private Literals() {}

  static int wordCount(int width) {
    if (width < 1 || width > MAX_WIDTH) {
      throw new IllegalArgumentException(
          "the width is %d, but must be from 1 to %d bits".formatted(width, MAX_WIDTH));
    }
    return (width + Integer.SIZE - 1) / Integer.SIZE;
  }

  static boolean fits(BigInteger value, int width, boolean signed) {
    return signed ? value.bitLength() < width : value.signum() >= 0 && value.bitLength() <= width;
  }

  static List<Integer> encode(BigInteger value, int width, boolean signed) {
    int count = wordCount(width);
    if (!fits(value, width, signed)) {
      throw new IllegalArgumentException("the value is outside the range of %d %s bits"
          .formatted(width, signed ? "signed" : "unsigned"));
    }
    byte[] shortest = value.toByteArray();
    byte[] bytes = new byte[(count + 1) * Integer.BYTES];
    Arrays.fill(bytes, (byte) (value.signum() >> 1));
    ByteBuffer highestFirst = ByteBuffer.wrap(bytes).put(bytes.length - shortest.length, shortest);
    return IntStream.range(0, count)
        .mapToObj(i -> highestFirst.getInt((count - i) * Integer.BYTES))
        .toList();
  }

  static BigInteger decode(List<Integer> words, boolean signed) {
    ByteBuffer highestFirst = ByteBuffer.allocate(words.size() * Integer.BYTES);
    for (int i = words.size() - 1; i >= 0; i--) {
      highestFirst.putInt(words.get(i));
    }
    return signed ? new BigInteger(highestFirst.array()) : new BigInteger(1, highestFirst.array());
  }
}
