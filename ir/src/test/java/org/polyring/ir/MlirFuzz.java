package org.polyring.ir;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** Any text is refused at a place, or gives a program that compiles and runs or says why not. */
class MlirFuzz {
  static Stream<byte[]> seeds() throws IOException {
    return Stream.concat(AnnotatedProgramsTest.smallPrograms(), Cggi.smallPrograms().stream())
        .map(text -> text.getBytes(UTF_8));
  }

  @MethodSource("seeds")
  @FuzzTest(maxDuration = "10m")
  void load(byte[] bytes) {
    Exercise.all(new String(bytes, UTF_8));
  }
}
