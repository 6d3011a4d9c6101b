package org.polyring.schemes;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.polyring.schemes.ckks.CkksParameters;

/** Input is refused with our own error, or else is the one encoding of what it reads as. */
class SchemeBytesFuzz {
  private static final List<Stored> SAMPLES =
      Stream.concat(Stored.samples().stream(), Stream.of(bootstrapping())).toList();

  /** These parameters take too long to read for the unit tests' thousands of edits. */
  private static Stored bootstrapping() {
    var parameters = CkksParameters.builder().insecureDegree(64).bootstrapping().build();
    return new Stored(
        Fixtures.bytes(parameters::writeTo), in -> CkksParameters.readInsecure(in)::writeTo);
  }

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
