package org.polyring.examples;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.circuits.Circuit;

/** The shipped circuits, at insecure degrees. .ci/circuits runs them at full size. */
class CircuitProgramsTest {
  private static final Circuit.Options TOY = Circuit.Options.DEFAULT.insecureDegree(512);

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final PrintStream out = new PrintStream(bytes, true, UTF_8);
  private final Report report = new Report(out);

  @Test
  void theStatisticsAgreeWithCleartext(@TempDir Path folder) throws IOException {
    Payroll.write(folder.resolve("a.csv"), 300);
    Statistics.run(TOY, folder.resolve("a.csv"), report);
    assertAgrees("Sales, export, over 40");
  }

  @Test
  void theClassifierAgreesWithCleartextInADryRun() {
    var net = new ConvNet();
    double[] scores = net.scores(ConvNet.image(), x -> Math.max(x, 0));
    double best = Arrays.stream(scores).max().orElseThrow();
    assertArrayEquals(
        Arrays.stream(scores).map(score -> score == best ? 1 : 0).toArray(),
        Classifier.circuit(TOY, net).dryRun(ConvNet.image()).get(0),
        0.01);
  }

  @ParameterizedTest
  @ValueSource(strings = {",", ";", "\t"})
  void aFileFromASpreadsheetReadsLikeAClean(String separator, @TempDir Path folder)
      throws IOException {
    String text = "\uFEFFAge| Department||\r\n41 |\"Sales, export\"||\r\n|||\r\n\"18\"|Büro||\r\n";
    Path file = Files.writeString(folder.resolve("a.csv"), text.replace("|", separator));
    Table table = Table.read(file, List.of("age", "department"));
    assertArrayEquals(new double[] {41, 18}, table.numbers("age"));
    assertEquals(List.of("Sales, export", "Büro"), table.texts("department"));
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
          age,salary,department                  | has no rows
          age,pay,department/40,1,a              | must name the columns
          Payroll,,/age,salary,department/40,1,a | must name the columns
          age;salary;department/40;30.000;a      | may group thousands
          age,salary,department/40,1,a/41,,a     | the salary in row 2 is ''
          age,salary,department/40,50,000,a      | row 1 has 4 fields
          age,salary,department/40,1,Büro        | not in UTF-8
          age,salary,department/40,1,"a          | cannot use a file
          age,salary,department/40,1,a/40,6e5,a  | index 1 of input 1
          age,salary,department/40.4,1,a         | than the gap
          """)
  void aBadFileIsRefused(String text, String reason, @TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("a.csv"), text.replace('/', '\n'), ISO_8859_1);
    assertEquals(2, Main.run(new String[] {"statistics", file.toString()}, out, out));
    assertTrue(bytes.toString(UTF_8).contains(reason), bytes.toString(UTF_8));
  }

  private void assertAgrees(String line) {
    String text = bytes.toString(UTF_8);
    assertTrue(report.agrees() && text.contains(line), text);
  }
}
