package org.polyring.bench.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.polyring.bench.compare.Duel.Timing;
import org.polyring.bench.worker.Problem;

class ComparisonTest {
  private static final Problem SMALL =
      new Problem("product", 4, values(17), values(1, 2, 3, 4), values(5, 6, 7, 8));
  private static final Machine WITHOUT_AVX_512 = Machine.of(List.of(
      "cpu family\t: 6", "model\t: 60", "model name\t: A <chip>", "flags\t: sse2 fma avx2"));

  @TempDir
  Path folder;

  private static List<BigInteger> values(long... values) {
    return LongStream.of(values).mapToObj(BigInteger::valueOf).toList();
  }

  private static Result twoAndEightTimesSlower() {
    var row = new Row(
        "id", "Work", Contestant.POLYRING, Contestant.HEXL, List.of(), new Row.Target(1.1, 0.9));
    return new Result(row, List.of(new Timing(2000, 1000, 2, 0), new Timing(80_000, 10_000, 8, 0)));
  }

  @Test
  void contestantsSolveTheSameProblem() throws Exception {
    try (var roster = new Roster(Map.of(), List.of(), folder)) {
      Worker rings = roster.get(Contestant.RINGS);
      new Duel(Effort.SMOKE).run(SMALL, roster.get(Contestant.POLYRING), rings, false);
      assertEquals(List.of("12", "15", "2", "9"), rings.result());
    }
  }

  @Test
  void differingResultsStopTheRun() {
    var e = assertThrows(
        IllegalStateException.class,
        () -> Duel.checkAgreement(SMALL, List.of("1", "2"), List.of("1", "3")));
    assertTrue(e.getMessage().contains("differ at index 1"));
  }

  @Test
  void aMissingPeerNamesItsOption() throws Exception {
    try (var roster = new Roster(Map.of(), List.of(), folder)) {
      var e = assertThrows(Roster.Missing.class, () -> roster.get(Contestant.SEAL_HEXL));
      assertEquals("needs --seal-hexl", e.getMessage());
    }
  }

  @Test
  void theReportShowsAMissAndThePeersHandicap() {
    var report = new Report();
    report.results.add(twoAndEightTimesSlower());
    String markdown = report.markdown(WITHOUT_AVX_512, List.of());
    assertTrue(markdown.contains("| **4.00** | 1.1 | 0.9 | missed |"), markdown);
    assertTrue(markdown.contains("no AVX-512, so HEXL runs its portable code"), markdown);
  }

  @Test
  void theReportSaysWhenTheJvmLeavesAvx512Off() {
    Machine skylake = Machine.of(List.of("flags\t: avx2 avx512f avx512dq"));
    assertTrue(skylake.use(32).contains("-XX:UseAVX=3"));
    assertEquals("The JVM uses vectors of 512 bits.", skylake.use(64));
    assertEquals("The JVM uses vectors of 256 bits.", WITHOUT_AVX_512.use(32));
  }

  @Test
  void theChartIsWellFormed() throws Exception {
    byte[] svg = Chart.of(List.of(twoAndEightTimesSlower()), WITHOUT_AVX_512).getBytes(UTF_8);
    var document = DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(new ByteArrayInputStream(svg));
    assertTrue(
        document.getDocumentElement().getTextContent().contains("A <chip> (family 6, model 60)"));
  }
}
