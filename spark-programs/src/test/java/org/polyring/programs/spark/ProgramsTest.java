package org.polyring.programs.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProgramsTest {
  /** Its start is most of these tests' time. It ends with the JVM. */
  private static final SparkSession SPARK = Sessions.builder("local[2]")
      .config("spark.sql.adaptive.enabled", false)
      .config("spark.sql.codegen.wholeStage", false)
      .getOrCreate();

  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final PrintStream out = new PrintStream(printed, true, UTF_8);

  @Test
  void sumsEncryptedParquet(@TempDir Path folder) {
    assertTrue(GroupedSum.run(SPARK, folder.resolve("sales").toString(), 9, out));
  }

  @Test
  void retrievesFromShardsThatAreLoadedOnce() {
    assertTrue(Retrieval.run(SPARK, 2, 2, out));
    assertTrue(printed.toString(UTF_8).strip().endsWith("loaded so far: 2."), printed::toString);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sum --folder day=1", "sum --folder=day=1"})
  void aValueMayHoldAnEqualsSign(String args) {
    assertEquals(
        "day=1", Main.commandLine().parseArgs(args.split(" ")).matchedOptionValue("--folder", ""));
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
          add                          | expected one of
          sum --master                 | Missing required parameter for option '--master'
          pir --mister=local           | Unknown option: '--mister=local'
          sum --master=yarn            | a cluster needs a --folder
          """)
  void wrongArgumentsStartNothing(String args, String words) {
    var errors = new StringWriter();
    assertEquals(2, Main.commandLine().setErr(new PrintWriter(errors)).execute(args.split(" ")));
    assertTrue(errors.toString().contains(words), errors::toString);
  }
}
