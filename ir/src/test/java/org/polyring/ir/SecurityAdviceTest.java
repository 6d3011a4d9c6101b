package org.polyring.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.polyring.ir.SchemeProgram.Kind;
import org.polyring.ntt.NttPrimes;

/** A module with the slots that the refusal of an insecure one asks for is secure. */
class SecurityAdviceTest {
  private static final Pattern ADVICE = Pattern.compile("heir-opt's min-slot-count=(\\d+)");

  private static Program program(Kind kind, int degree, String step) {
    long[] q = LongStream.concat(
            LongStream.of(NttPrimes.find(degree, 55, 1)),
            LongStream.of(NttPrimes.find(degree, 40, 1)))
        .toArray();
    int logN = Integer.numberOfTrailingZeros(degree);
    var writer = new SchemeProgram(kind, false, false, logN, q, NttPrimes.find(degree, 60, 1));
    return Program.parse(writer.module(
        "func.func @f(%x: !ct1) -> !ct1 {\n %y = " + step + "\n return %y : !ct1\n}"));
  }

  @ParameterizedTest
  @CsvSource({
    "BGV, 'bgv.negate %x : !ct1', 8192",
    "CKKS, 'ckks.negate %x : !ct1', 4096",
    "CKKS, 'ckks.bootstrap %x : !ct1 -> !ct1', 32768"
  })
  void followingItHelps(Kind kind, String step, int expectedSlots) {
    var e = assertThrows(ProgramException.class, program(kind, 4096, step)::compileEncrypted);
    Matcher advice = ADVICE.matcher(e.getMessage());
    assertTrue(advice.find(), e.getMessage());
    int slots = Integer.parseInt(advice.group(1));
    assertEquals(expectedSlots, slots);
    int degree = kind == Kind.CKKS ? 2 * slots : slots;
    assertEquals(
        degree,
        program(kind, degree, step).compileEncrypted().scheme().parameters().degree());
  }
}
