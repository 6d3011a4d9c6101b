package org.polyring.seal;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.polyring.seal.Request.Part;

/** A client's bytes are read, or else refused with our own error. */
class SealBytesFuzz {
  private static final List<Request> SAMPLES = Request.fixtures();
  private static final Map<Request, SealScheme<?>> READERS = new HashMap<>();

  /** Edits one of node-seal's objects, and reads it as any kind of object. */
  @FuzzTest(maxDuration = "10m")
  void read(FuzzedDataProvider data) throws IOException {
    Request sample = data.pickValue(SAMPLES);
    Part part = data.pickValue(Part.values());
    Part readAs = data.consumeBoolean() ? part : data.pickValue(Part.values());
    byte[] bytes = sample.bytes(part);
    if (data.consumeBoolean()) {
      bytes = Arrays.copyOf(bytes, data.consumeInt(1, 2 * bytes.length));
    }
    while (data.remainingBytes() > 0) {
      bytes[data.consumeInt(0, bytes.length - 1)] = data.consumeByte();
    }
    if (!READERS.containsKey(sample)) {
      READERS.put(sample, sample.parameters(Request.TINY));
    }
    try {
      sample.read(READERS.get(sample), readAs, bytes);
    } catch (IllegalArgumentException e) {
      if (e.getClass() != IllegalArgumentException.class || e.getMessage() == null) {
        throw e;
      }
    }
  }
}
