package org.polyring.spark.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.polyring.spark.LocalSpark;

class ProgramsTest {
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final PrintStream out = new PrintStream(printed, true, UTF_8);

  @Test
  void sumsEncryptedParquet(@TempDir Path folder) {
    assertTrue(GroupedSum.run(LocalSpark.SESSION, folder.resolve("sales").toString(), 9, out));
  }

  @Test
  void retrievesFromShardsThatAreLoadedOnce() {
    assertTrue(Retrieval.run(LocalSpark.SESSION, 2, 2, out));
    assertTrue(printed.toString(UTF_8).strip().endsWith("loaded so far: 2."), printed::toString);
  }

  @Test
  void aValueMayHoldAnEqualsSign() {
    assertEquals("day=1", Options.parse(List.of("sum", "--folder", "day=1")).folder());
    assertEquals("day=1", Options.parse(List.of("sum", "--folder=day=1")).folder());
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
          add                          | name a program
          sum --master                 | --master needs a value
          pir --mister=local           | unknown argument '--mister'
          sum --master=yarn            | a cluster needs a --folder
          """)
  void wrongArgumentsStartNothing(String args, String words)
      throws IOException, InterruptedException {
    assertEquals(2, Main.run(List.of(args.split(" ", -1)), out, out));
    assertTrue(printed.toString(UTF_8).contains(words), printed::toString);
  }
}
