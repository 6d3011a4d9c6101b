package org.polyring.internal.syntax;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.polyring.CoefficientType;
import org.polyring.ParseException;
import org.polyring.internal.syntax.Lexer.Kind;

/** The parts of the shared syntax that ring text alone does not reach. */
class LexerTest {
  private static Lexer lexer(String text) {
    return new Lexer(new Source(text, ParseException::new));
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      aZ.z$ A z Z _9        | WORD aZ.z$, WORD A, WORD z, WORD Z, WORD _9
      %a-b->%0x %           | VALUE %a-b, PUNCTUATION ->, VALUE %0, WORD x, PUNCTUATION %
      ^bb0 !t #a- @f @"g h" | BLOCK ^bb0, TYPE !t, ATTRIBUTE #a-, SYMBOL @f, SYMBOL @"g h"
      0xaAfF09g 0xg         | INTEGER 0xaAfF09, WORD g, INTEGER 0, WORD xg
      1.5e-3 2.E+4 3.0e5    | FLOAT 1.5e-3, FLOAT 2.E+4, FLOAT 3.0e5
      1.5e+ 1.x             | FLOAT 1.5, WORD e, PUNCTUATION +, FLOAT 1., WORD x
      x "" "a\\"b" // c     | WORD x, STRING "", STRING "a\\"b"
      """)
  void splitsTextIntoTokens(String text, String expected) {
    var tokens = new StringJoiner(", ");
    for (Lexer in = lexer(text); !in.at(Kind.END); in.advance()) {
      Kind kind = Arrays.stream(Kind.values()).filter(in::at).findFirst().orElseThrow();
      tokens.add(kind + " " + in.peek());
    }
    assertEquals(expected, tokens.toString());
  }

  @Test
  void commentsAndStringsEndWithTheirLine() {
    assertEquals("x", lexer("// a\r// b\nx").peek());
    assertThrows(ParseException.class, () -> lexer("\"a\n\""));
    assertFalse(lexer("0 x").atPrefix("0 "));
  }

  @Test
  void integersOfEveryLength() {
    for (int digits = 1; digits < 22; digits++) {
      assertEquals(
          new BigInteger("f".repeat(digits), 16),
          lexer("0x" + "f".repeat(digits)).integer());
      assertEquals(
          new BigInteger("-" + "9".repeat(digits)),
          lexer("-0" + "9".repeat(digits)).integer());
    }
  }

  @Test
  void onlyOpenLevelsCountAsNesting() {
    Lexer in = lexer("x");
    for (int i = 0; i < 500; i++) {
      assertEquals("x", in.nested(in::peek));
    }
  }

  @Test
  void errorsPointWhereMlirPoints() {
    Lexer in = lexer("  ab   ~");
    assertEquals(3, ((ParseException) in.expected("more")).column());
    in.advance();
    assertEquals(4, in.previousEnd());
    assertEquals("'~'", in.describe());
    assertEquals(
        List.of(5, 8),
        List.of(
            ((ParseException) in.expected("more")).column(),
            ((ParseException) in.error("no")).column()));
    in.advance();
    assertEquals(8, ((ParseException) in.error("no")).column());
  }

  @Test
  void linesOfALongTextWithEveryEnding() {
    Random random = new Random(1);
    List<String> lines = random.ints(400, 1, 200).mapToObj("x"::repeat).toList();
    var text = new StringBuilder();
    lines.forEach(
        line -> text.append(line).append(List.of("\n", "\r", "\r\n").get(line.length() % 3)));
    Source source = new Source(text.toString().stripTrailing(), ParseException::new);
    for (int i = 0, offset = 0; i < lines.size(); i++) {
      int length = lines.get(i).length();
      assertEquals(lines.get(i), source.lineText(i + 1));
      assertEquals(i + 1, source.line(offset + length - 1));
      assertEquals(length, source.column(offset + length - 1));
      offset += length + (length % 3 == 2 ? 2 : 1);
    }
  }

  @ParameterizedTest
  @CsvSource({"SIGNLESS, -128, 255", "SIGNED, -128, 127", "UNSIGNED, 0, 255"})
  void literalsFitUpToTheEndsOfTheirType(CoefficientType.Signedness sign, int least, int most) {
    for (int x = -300; x <= 300; x++) {
      assertEquals(
          least <= x && x <= most,
          IntegerLiteral.fits(BigInteger.valueOf(x), new CoefficientType.Int(8, sign).toString()));
    }
  }
}
