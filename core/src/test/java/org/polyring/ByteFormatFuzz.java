package org.polyring;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;

/** Input is refused with our own error, or else is the one encoding of what it reads as. */
class ByteFormatFuzz {
  /** Checksums are supplied, as the fuzzer would otherwise never get past the first. */
  @FuzzTest(maxDuration = "10m")
  void read(FuzzedDataProvider data) throws IOException {
    byte[] ring = data.consumeBytes(data.consumeInt(0, 255));
    byte[] header = ByteBuffer.allocate(22)
        .put(new byte[] {'P', 'L', 'Y', 'R', 1, data.consumeByte((byte) 0, (byte) 3)})
        .putLong(data.consumeBoolean() ? data.consumeInt(0, 16) : data.consumeLong())
        .putInt(data.consumeBoolean() ? 0 : data.consumeInt())
        .putInt(ring.length)
        .array();
    var sections = new ArrayList<>(Arrays.asList(header, ring));
    if (data.consumeBoolean()) {
      ByteBuffer outer = ByteBuffer.allocate(22)
          .put(new byte[] {'P', 'L', 'Y', 'R', 2, data.consumeByte((byte) 3, (byte) 6)});
      while (outer.hasRemaining()) {
        outer.putInt(data.consumeBoolean() ? data.consumeInt(0, 3) : data.consumeInt());
      }
      if (outer.get(5) == 6) {
        sections.add(0, data.consumeBytes(data.consumeInt(0, 40)));
      }
      sections.add(0, outer.array());
    }
    while (data.remainingBytes() > 0) {
      sections.add(data.consumeBytes(data.consumeInt(0, 255)));
    }
    byte[] input = ByteFormatTest.seal(sections.toArray(byte[][]::new));
    Object value;
    try {
      value = ByteFormatTest.read(input);
    } catch (IllegalArgumentException refused) {
      return;
    }
    byte[] written = ByteFormatTest.bytes(value);
    assertArrayEquals(written, Arrays.copyOf(input, written.length));
  }
}
