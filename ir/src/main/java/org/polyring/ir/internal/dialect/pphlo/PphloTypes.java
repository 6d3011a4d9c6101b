package org.polyring.ir.internal.dialect.pphlo;

import org.polyring.ir.internal.dialect.Dialect;
import org.polyring.ir.internal.model.Attributes.Declared;
import org.polyring.ir.internal.model.ComplexType;
import org.polyring.ir.internal.model.Messages;
import org.polyring.ir.internal.model.PolynomialType;
import org.polyring.ir.internal.model.ScalarType;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.model.Visibility;
import org.polyring.ir.internal.syntax.Grammar;

/** The types with which SecretFlow's PPHLO dialect marks visibility. */
public final class PphloTypes {
  private PphloTypes() {}

  public static Dialect dialect() {
    return new Dialect("pphlo")
        .closed()
        .declaredType("!pphlo.pub", visible(Visibility.PUBLIC))
        .declaredType("!pphlo.sec", visible(Visibility.SECRET))
        .declaredType("!pphlo.unst", visible(Visibility.UNSET));
  }

  private static Grammar.Body<Declared> visible(Visibility visibility) {
    return (p, offset) -> {
      p.in().expect("<");
      ValueType type = p.types().type();
      p.in().expect(">");
      if (!(type instanceof ScalarType
          || type instanceof ComplexType
          || type instanceof PolynomialType)) {
        throw p.in()
            .error(
                offset,
                "visibility wraps a number or a polynomial; put it on the elements or the type arguments of "
                    + Messages.brief(type));
      }
      return new Declared(type, visibility);
    };
  }
}
