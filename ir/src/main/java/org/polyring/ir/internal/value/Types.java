package org.polyring.ir.internal.value;

import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.polyring.CoefficientType;
import org.polyring.CoefficientType.Int;
import org.polyring.CoefficientType.ModArith;
import org.polyring.CoefficientType.Real;
import org.polyring.CoefficientType.Rns;
import org.polyring.RingAttr;
import org.polyring.internal.Limits;
import org.polyring.ir.TensorType;
import org.polyring.ir.Type;

/** Questions about types. A type that is no tensor counts as its own element, with no axes. */
public final class Types {
  public static final Type.Scalar INDEX = new Type.Scalar(new CoefficientType.Index());
  public static final Type.Scalar BOOLEAN = new Type.Scalar(CoefficientType.integer(1));

  /** What a BigInteger takes besides its digits: two object headers, fields and a reference. */
  private static final int BIG_INTEGER_OVERHEAD = 64;

  private Types() {}

  public static Type element(Type type) {
    return type instanceof TensorType tensor ? tensor.element() : type;
  }

  public static List<Integer> shape(Type type) {
    return type instanceof TensorType tensor ? tensor.shape() : List.of();
  }

  public static int size(Type type) {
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
  public static Type like(Type model, Type element) {
    return model instanceof TensorType tensor
        ? new TensorType(tensor.shape(), element, tensor.encoding())
        : element;
  }

  public static boolean sameShape(Type a, Type b) {
    return (a instanceof TensorType) == (b instanceof TensorType) && shape(a).equals(shape(b));
  }

  /** Returns the kind of a scalar or of a tensor's scalars, and null for any other type. */
  public static @Nullable CoefficientType kind(Type type) {
    return element(type) instanceof Type.Scalar scalar ? scalar.kind() : null;
  }

  public static Type.Scalar coefficient(Type.Polynomial type) {
    return new Type.Scalar(type.ring().coefficientType());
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

  /** Returns the bytes that a scalar or a polynomial takes here, where no word is under 8. */
  public static long bytes(Type element) {
    if (element instanceof Type.Polynomial polynomial) {
      return bytes(polynomial.ring());
    }
    if (element instanceof Type.Scalar scalar) {
      int width = width(scalar.kind());
      long each = width <= Long.SIZE ? Long.BYTES : width / Byte.SIZE + BIG_INTEGER_OVERHEAD;
      return each * Math.max(1, limbs(scalar.kind()).size());
    }
    return element instanceof Type.Complex ? 2 * Double.BYTES : Long.BYTES;
  }

  public static long bytes(RingAttr ring) {
    return bytes(new Type.Scalar(ring.coefficientType())) * Math.max(1, degree(ring));
  }

  public static void checkBytes(String what, long bytes) {
    if (bytes > Limits.MAX_VALUE_BYTES) {
      throw new IllegalArgumentException(
          "the " + what + " is past the limit of " + (Limits.MAX_VALUE_BYTES >> 30) + " GiB");
    }
  }

  /** Bounds a data type's arguments, which aliases could otherwise double line by line. */
  public static void checkArguments(List<Type> arguments) {
    if (count(arguments) > Limits.MAX_NESTING) {
      throw new IllegalArgumentException(
          "the type arguments are past the limit of " + Limits.MAX_NESTING + " nested types");
    }
  }

  private static int count(List<Type> types) {
    int count = types.size();
    for (Type type : types) {
      count += type instanceof Type.Data data ? count(data.arguments()) : 0;
    }
    return count;
  }

  /** Spells extents as they stand before an element type: {@code 2x?x}. */
  public static String prefix(List<Integer> shape) {
    return shape.stream().map(extent -> extent < 0 ? "?x" : extent + "x").collect(joining());
  }
}
