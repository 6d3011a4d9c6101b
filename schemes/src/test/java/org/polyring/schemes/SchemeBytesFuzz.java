package org.polyring.schemes;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Input is refused with our own error, or else is the one encoding of what it reads as. */
class SchemeBytesFuzz {
  private static final List<Stored> SAMPLES = Stored.samples();

  /** Edits a valid header and supplies its checksum; ByteFormatFuzz covers the polynomials. */
  @FuzzTest(maxDuration = "10m")
  void read(FuzzedDataProvider data) throws IOException {
    Stored sample = data.pickValue(SAMPLES);
    int length = data.consumeBoolean() ? sample.fieldBytes() : data.consumeInt(0, 255);
    byte[] fields = Arrays.copyOfRange(sample.bytes(), 8, 8 + length);
    while (length > 0 && data.remainingBytes() > 0) {
      fields[data.consumeInt(0, length - 1)] = data.consumeByte();
    }
    sample.accepts(sample.withFields(fields));
  }
}
