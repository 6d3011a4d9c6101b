package org.polyring.ir.internal.dialect.modarith;

import java.math.BigInteger;
import java.util.List;
import org.polyring.CoefficientType;
import org.polyring.CoefficientType.ModArith;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.internal.syntax.Lexer;
import org.polyring.ir.internal.model.Attributes;
import org.polyring.ir.internal.model.ScalarType;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.syntax.AttributeParser;

/** {@code #mod_arith.value} or {@code #rns.value}. */
public record Residues(List<BigInteger> values, CoefficientType type) implements Attributes.Typed {
  /** Reads the body of {@code #mod_arith.value}. */
  static Residues read(AttributeParser p, int offset) {
    Lexer in = p.in();
    in.expect("<");
    BigInteger value = p.rings().atAlias() ? p.rings().integer().signed() : in.integer();
    in.expect(":");
    if (!(p.rings().coefficientType() instanceof ModArith type)) {
      throw in.error(offset, "#mod_arith.value needs a !mod_arith.int type");
    }
    in.expect(">");
    IntegerLiteral bits =
        p.at(offset, () -> IntegerLiteral.of(value, type.storage().toString()));
    return new Residues(List.of(bits.signed()), type);
  }

  @Override
  public ValueType ownType() {
    return new ScalarType(type);
  }
}
