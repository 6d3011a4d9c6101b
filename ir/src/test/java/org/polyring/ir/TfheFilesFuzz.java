package org.polyring.ir;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** A cggi function's file with any bytes put into it is refused with our own error, or is unchanged. */
class TfheFilesFuzz {
  private static final List<String> NAMES = List.of("apart.ct", "lists.ct", "results.ct");

  /** What is put in may be a part of another sample, whose own checksums hold. */
  @FuzzTest(maxDuration = "10m")
  void read(FuzzedDataProvider data) throws IOException {
    String name = data.pickValue(NAMES);
    byte[] whole = TfheSamples.stored(name);
    byte[] other = TfheSamples.stored(data.pickValue(NAMES));
    int from = data.consumeInt(0, whole.length);
    int to = data.consumeInt(from, whole.length);
    int start = data.consumeInt(0, other.length);
    int length = data.consumeInt(0, other.length - start);
    byte[] edited = TfheSamples.bytes(out -> {
      out.write(whole, 0, from);
      out.write(data.consumeRemainingAsBytes());
      out.write(other, start, length);
      out.write(whole, to, whole.length - to);
    });
    try {
      TfheSamples.read(name, edited);
    } catch (IllegalArgumentException refused) {
      assertTrue(refused.getMessage().length() < 1000);
      return;
    }
    // A reader stops at the digest, and the two files of inputs may take each other's place.
    assertTrue(NAMES.stream()
        .map(TfheSamples::stored)
        .anyMatch(sample -> Arrays.equals(sample, Arrays.copyOf(edited, sample.length))));
  }
}
