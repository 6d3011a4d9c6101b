package org.polyring.ir.internal.model;

import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.polyring.CoefficientType;
import org.polyring.CoefficientType.Index;
import org.polyring.CoefficientType.Int;
import org.polyring.CoefficientType.ModArith;
import org.polyring.CoefficientType.Real;
import org.polyring.CoefficientType.Rns;
import org.polyring.CoefficientType.Signedness;
import org.polyring.RingAttr;
import org.polyring.internal.Limits;

/** Questions about types. A type that is no tensor counts as its own element, with no axes. */
public final class Types {
  public static final ScalarType INDEX = new ScalarType(new CoefficientType.Index());
  public static final ScalarType BOOLEAN = new ScalarType(CoefficientType.integer(1));

  private Types() {}

  public static ValueType element(ValueType type) {
    return type instanceof RankedTensorType tensor ? tensor.element() : type;
  }

  public static List<Integer> shape(ValueType type) {
    return type instanceof RankedTensorType tensor ? tensor.shape() : List.of();
  }

  public static int size(ValueType type) {
    return size(shape(type));
  }

  public static int size(List<Integer> shape) {
    int size = 1;
    for (int extent : shape) {
      size *= extent;
    }
    return size;
  }

  /** Returns the row-major strides of a shape. */
  public static int[] strides(List<Integer> shape) {
    int[] strides = new int[shape.size()];
    for (int axis = shape.size() - 1, stride = 1; axis >= 0; axis--) {
      strides[axis] = stride;
      stride *= shape.get(axis);
    }
    return strides;
  }

  /** Returns the type with the shape of {@code model} and another element type. */
  public static ValueType like(ValueType model, ValueType element) {
    return model instanceof RankedTensorType tensor
        ? new RankedTensorType(tensor.shape(), element, tensor.encoding())
        : element;
  }

  public static boolean sameShape(ValueType a, ValueType b) {
    return (a instanceof RankedTensorType) == (b instanceof RankedTensorType)
        && shape(a).equals(shape(b));
  }

  /** Tells whether two shapes can be the same, where -1 stands for any extent. */
  public static boolean compatible(List<Integer> a, List<Integer> b) {
    return a.size() == b.size()
        && IntStream.range(0, a.size())
            .allMatch(i -> a.get(i) < 0 || b.get(i) < 0 || a.get(i).equals(b.get(i)));
  }

  /** Returns the kind of a scalar or of a tensor's scalars, and null for any other type. */
  public static @Nullable CoefficientType kind(ValueType type) {
    return element(type) instanceof ScalarType scalar ? scalar.kind() : null;
  }

  public static ScalarType coefficient(PolynomialType type) {
    return new ScalarType(type.ring().coefficientType());
  }

  /** Returns the degree of the ring's polynomial modulus, or -1 if it has none. */
  public static int degree(RingAttr ring) {
    return ring.polynomialModulus().map(f -> Math.max(f.degree(), 0)).orElse(-1);
  }

  /** Returns the limbs of a modular or RNS type, and none for any other. */
  public static List<ModArith> limbs(@Nullable CoefficientType kind) {
    if (kind instanceof Rns rns) {
      return rns.limbs();
    }
    return kind instanceof ModArith modular ? List.of(modular) : List.of();
  }

  /** Returns the bits that store one number, or one limb. */
  public static int width(CoefficientType kind) {
    if (kind instanceof Int integer) {
      return integer.width();
    }
    if (kind instanceof Real real) {
      return real == Real.F64 ? 64 : real == Real.F32 ? 32 : 16;
    }
    return kind instanceof CoefficientType.Index
        ? 64
        : limbs(kind).get(0).storage().width();
  }

  /** Returns the modulus of each limb; plain integers without one wrap at their width. */
  public static List<BigInteger> moduli(RingAttr ring) {
    CoefficientType kind = ring.coefficientType();
    return limbs(kind).isEmpty()
        ? List.of(ring.coefficientModulus().orElseGet(() -> BigInteger.ONE.shiftLeft(width(kind))))
        : moduli(kind);
  }

  public static List<BigInteger> moduli(CoefficientType kind) {
    return limbs(kind).stream().map(ModArith::modulus).toList();
  }

  public static void checkBytes(String what, long bytes) {
    if (bytes > Limits.MAX_VALUE_BYTES) {
      throw new IllegalArgumentException(
          "the " + what + " is past the limit of " + (Limits.MAX_VALUE_BYTES >> 30) + " GiB");
    }
  }

  /** Spells extents as they stand before an element type: {@code 2x?x}. */
  public static String prefix(List<Integer> shape) {
    return shape.stream().map(extent -> extent < 0 ? "?x" : extent + "x").collect(joining());
  }

  /** Tells whether a type is a number that one word holds, as a register does. */
  public static boolean isWord(@Nullable ValueType type) {
    return type instanceof ScalarType scalar
        && !(scalar.kind() instanceof Rns)
        && width(scalar.kind()) <= Long.SIZE;
  }

  /** Tells whether a type, or a tensor's element, is a scalar or a complex number. */
  public static boolean isNumeric(ValueType type) {
    return element(type) instanceof ScalarType || element(type) instanceof ComplexType;
  }

  /** Tells whether a type is index or a signless integer, or a tensor of them. */
  public static boolean isInteger(ValueType type) {
    return kind(type) instanceof Index
        || (kind(type) instanceof Int integer && integer.signedness() == Signedness.SIGNLESS);
  }
}
