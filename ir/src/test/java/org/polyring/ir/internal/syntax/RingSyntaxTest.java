package org.polyring.ir.internal.syntax;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigInteger;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.polyring.CoefficientType;
import org.polyring.ParseException;
import org.polyring.RingAttr;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.internal.syntax.Lexer;
import org.polyring.internal.syntax.Source;

class RingSyntaxTest {
  private static Lexer lexer(String text) {
    return new Lexer(new Source(text, ParseException::new));
  }

  @Test
  void aliasesStandForValuesOfTheirKind() {
    Map<String, Object> aliases =
        Map.of("!t", CoefficientType.integer(8), "#q", IntegerLiteral.of(BigInteger.valueOf(17)));
    RingAttr ring = RingAttr.parse("<coefficientType=i8, coefficientModulus=17>");
    assertEquals(
        ring,
        RingSyntax.parser(lexer("<coefficientType=!t, coefficientModulus=#q>"), aliases::get)
            .ring());
    assertEquals(ring, RingSyntax.parser(lexer("#r"), name -> ring).ring());
    var e = assertThrows(
        ParseException.class, () -> RingSyntax.parser(lexer("#q"), aliases::get).ring());
    assertTrue(e.getMessage().contains("'#q' is none"), e.getMessage());
  }
}
