package org.polyring.ir.internal.syntax;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.polyring.CoefficientType;
import org.polyring.CoefficientType.Index;
import org.polyring.CoefficientType.Int;
import org.polyring.CoefficientType.ModArith;
import org.polyring.CoefficientType.Real;
import org.polyring.CoefficientType.Rns;
import org.polyring.CoefficientType.Signedness;
import org.polyring.IntPolynomial;
import org.polyring.RingAttr;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.internal.syntax.Lexer;
import org.polyring.internal.syntax.RingParser;

/** The grammar of {@link RingAttr#parse}, for use inside a program. */
public final class RingSyntax {
  private static final RingParser.Types<CoefficientType> TYPES = new RingParser.Types<>(
      CoefficientType.class,
      Index::new,
      Real::valueOf,
      (width, signedness) -> new Int(width, Signedness.valueOf(signedness)),
      (q, storage) -> new ModArith(q, (Int) storage),
      limbs -> new Rns(limbs.stream().map(ModArith.class::cast).toList()));
  private static final RingParser.Rings<CoefficientType, IntPolynomial, RingAttr> RINGS =
      new RingParser.Rings<>(
          IntPolynomial.class,
          RingAttr.class,
          IntPolynomial::of,
          RingAttr::of,
          RingAttr::withPolynomialModulus,
          RingAttr::withCoefficientModulus,
          RingAttr::withCoefficientModulus);

  private RingSyntax() {}

  static RingParser<CoefficientType, IntPolynomial, RingAttr> parser(
      Lexer in, Function<String, @Nullable Object> aliases) {
    return new RingParser<>(in, aliases, TYPES, RINGS);
  }

  /** The type of a literal. */
  public static CoefficientType typeOf(IntegerLiteral literal) {
    return RingParser.typeOf(literal, TYPES);
  }
}
