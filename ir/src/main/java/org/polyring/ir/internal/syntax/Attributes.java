package org.polyring.ir.internal.syntax;

import java.math.BigInteger;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import org.polyring.CoefficientType;
import org.polyring.ir.TensorType;
import org.polyring.ir.Type;
import org.polyring.ir.internal.value.Cells;
import org.polyring.ir.internal.visibility.Visibility;

/**
 * The attributes that have no class of their own elsewhere. The others are held as {@code
 * IntegerLiteral}, {@code IntPolynomial}, {@code RingAttr}, {@code Type} and {@code String}.
 */
public final class Attributes {
  private Attributes() {}

  /** An attribute that is read and then ignored. */
  public enum Opaque {
    INSTANCE
  }

  public record FloatLiteral(double value, CoefficientType.Real type) {}

  public record Symbol(String name) {}

  /** {@code array<i64: 1, 2>}. */
  public record Longs(List<Long> values) {}

  /** An array of strings. Other arrays are opaque. */
  public record Strings(List<String> values) {}

  /** A type, and the visibility that was written on it. */
  public record Declared(Type type, Visibility visibility) {}

  public record Signature(List<Declared> parameters, List<Declared> results) {
    public List<Type> parameterTypes() {
      return parameters.stream().map(Declared::type).toList();
    }

    public List<Type> resultTypes() {
      return results.stream().map(Declared::type).toList();
    }
  }

  /** Float coefficients, of the powers of x or of the Chebyshev polynomials. */
  public record FloatPolynomial(SortedMap<Integer, Double> terms, boolean chebyshev) {}

  /**
   * A polynomial with a type.
   *
   * @param literal an IntPolynomial, a FloatPolynomial, or the Dense residues of an RNS polynomial
   * @param hasTerms whether any term was written, even a zero one
   */
  public record TypedPolynomial(Object literal, boolean hasTerms, Type type) {}

  /** {@code #mod_arith.value} or {@code #rns.value}. */
  public record Residues(List<BigInteger> values, CoefficientType type) {}

  /** A root of unity, given as an IntegerLiteral or as Residues, and its claimed order. */
  public record Root(Object value, BigInteger order) {}

  /** The elements of a tensor. A splat stays one element until it is needed. */
  public static final class Dense {
    private final TensorType type;
    private final Cells written;
    private final int hash;

    Dense(TensorType type, Cells written) {
      this.type = type;
      this.written = written;
      this.hash = written.hashCode();
    }

    public TensorType type() {
      return type;
    }

    /** Returns a new copy of all elements. */
    public Cells cells() {
      return written.size() == type.size()
          ? written.resized(type.size())
          : Cells.ofElements(type.element(), type.size(), i -> written);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return this == other
          || (other instanceof Dense that
              && type.equals(that.type)
              && written.equals(that.written));
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }
}
