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
import org.polyring.bench.compare.Result.Sample;
import org.polyring.bench.compare.Result.Unit;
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
    var samples = List.of(Sample.of(1024, 2000, 1000), Sample.of(4096, 80_000, 10_000));
    return new Result("Work", "HEXL", Unit.NANOSECONDS, samples);
  }

  @Test
  void contestantsSolveTheSameProblem() throws Exception {
    try (var roster = new Roster(Map.of(), List.of(), folder)) {
      Worker rings = roster.get(Contestant.RINGS);
      rings.load(SMALL);
      rings.time(1);
      assertEquals(List.of("12", "15", "2", "9"), rings.result());

      var report = new Report(line -> {});
      row(Contestant.RINGS, Size.of("product", 4, 17)).run(roster, Effort.SMOKE, report);
      row(Contestant.COPIES, Size.of("bytes", 4, 17, 41)).run(roster, Effort.SMOKE, report);
      assertEquals(
          List.of("Rings", "two plain copies"),
          report.results().stream().map(Result::against).toList());
    }
  }

  private static Row row(Contestant peer, Size size) {
    return new Row("id", "Work", Contestant.POLYRING, peer, List.of(size), new Duel());
  }

  @Test
  void differingResultsStopTheRun() {
    Size exact = Size.of("product", 2, 17);
    assertDiffersAtOne(exact, "1 2", "1 3");
    assertDiffersAtOne(exact, "1", "1 3");
    assertDiffersAtOne(exact.approximate(), "0.5 0.25", "0.500001 0.251");
    assertDiffersAtOne(exact.approximate(), "0.5 NaN", "5e-1 0.25");
  }

  private static void assertDiffersAtOne(Size size, String ours, String theirs) {
    var e = assertThrows(
        IllegalStateException.class,
        () -> size.checkAgreement(List.of(ours.split(" ", -1)), List.of(theirs.split(" ", -1))));
    assertTrue(e.getMessage().contains("differ at index 1"));
  }

  @Test
  void slotsAreHeldToTheTrueValues() {
    double[] expected = {0.5, -1};
    var errors = Errors.within(0.25, List.of("0.75", "-1"), expected, "A job");
    assertEquals(0.25, errors.getMax());
    assertEquals(0.125, errors.getAverage());
    for (var slots : List.of(List.of("0.5", "-0.7"), List.of("NaN", "-1"), List.of("0.5"))) {
      assertThrows(
          IllegalStateException.class, () -> Errors.within(0.25, slots, expected, "A job"));
    }
  }

  @Test
  void theRatioOfRoundsIsTheMedianOfTheirRatios() {
    var rounds = new Rounds();
    rounds.add(1, 2);
    rounds.add(4, 1);
    rounds.add(5, 10);
    assertEquals(new Sample(8, 4, 2, 0.5, Sample.UNMEASURED), rounds.sample(8));
  }

  @Test
  void aMissingPeerNamesItsOption() throws Exception {
    try (var roster = new Roster(Map.of(), List.of(), folder)) {
      var e = assertThrows(Missing.class, () -> roster.get(Contestant.SEAL_HEXL));
      assertEquals("needs --seal-hexl", e.getMessage());
      e = assertThrows(Missing.class, () -> roster.get(Contestant.TFHE_GO));
      assertEquals("needs --tfhe-go", e.getMessage());
    }
  }

  @Test
  void theReportShowsTheRatioAndThePeersHandicap() {
    var report = new Report(line -> {});
    report.add(twoAndEightTimesSlower());
    String markdown = report.markdown(WITHOUT_AVX_512, List.of());
    assertTrue(
        markdown.contains("| 1024, 4096 | HEXL | 2.00, 80.0 us | 1.00, 10.0 us | **4.00** |"),
        markdown);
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
