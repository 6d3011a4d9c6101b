package org.polyring.ir;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.polyring.CoefficientType;
import org.polyring.CoefficientType.Real;
import org.polyring.CoefficientType.Rns;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.ComplexType;
import org.polyring.ir.internal.model.Messages;
import org.polyring.ir.internal.model.Reals;
import org.polyring.ir.internal.model.ScalarType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;

/** Moves single numbers between Java's classes and cells. No refusal shows a value. */
final class Numbers {
  private Numbers() {}

  /** Stores a number, which must fit its type. */
  static void store(@Nullable Object value, Cells cells, int i) {
    store(value, cells, i, List.of());
  }

  /** Stores a number. An integer is reduced if moduli are given, and otherwise must fit. */
  static void store(@Nullable Object value, Cells cells, int i, List<BigInteger> moduli) {
    CoefficientType kind = Types.kind(cells.element());
    for (int plane = 0; plane < cells.planeCount(); plane++) {
      Object part = hasParts(cells.element()) ? list(value, cells.planeCount()).get(plane) : value;
      if (kind == null || kind instanceof Real) {
        cells.setReal(plane, i, real(part, realType(cells)));
      } else if (moduli.isEmpty()) {
        var range =
            kind instanceof CoefficientType.Int own ? own : CoefficientType.integer(cells.width());
        if (!IntegerLiteral.fits(integer(part), range.toString())) {
          throw new IllegalArgumentException("the integer does not fit in " + range);
        }
        cells.setInteger(plane, i, integer(part));
      } else {
        cells.setInteger(plane, i, integer(part).mod(moduli.get(plane)));
      }
    }
  }

  /** Returns a number; an {@code i1} is 0 or 1. */
  static Object load(Cells cells, int i) {
    return load(cells, i, plane -> cells.integer(plane, i));
  }

  static Object load(Cells cells, int i, IntFunction<BigInteger> integer) {
    Real real = cells.element() instanceof ComplexType complex
        ? complex.part()
        : Types.kind(cells.element()) instanceof Real own ? own : null;
    IntFunction<Object> part = plane -> {
      if (real == null) {
        return integer.apply(plane);
      }
      return real == Real.F64
          ? (Object) cells.real(plane, i)
          : (Object) (float) cells.real(plane, i);
    };
    return hasParts(cells.element())
        ? IntStream.range(0, cells.planeCount()).mapToObj(part).toList()
        : part.apply(0);
  }

  static boolean hasParts(ValueType element) {
    return element instanceof ComplexType || Types.kind(element) instanceof Rns;
  }

  private static BigInteger integer(@Nullable Object value) {
    if (value instanceof BigInteger integer) {
      return integer;
    }
    if (value instanceof Boolean bit) {
      return bit ? BigInteger.ONE : BigInteger.ZERO;
    }
    if (value instanceof Long
        || value instanceof Integer
        || value instanceof Short
        || value instanceof Byte) {
      return BigInteger.valueOf(((Number) value).longValue());
    }
    throw mismatch("an integer", value);
  }

  private static Real realType(Cells cells) {
    return cells.element() instanceof ComplexType complex
        ? complex.part()
        : (Real) ((ScalarType) cells.element()).kind();
  }

  /** Rounds once, and refuses a finite number that would become an infinity. */
  private static double real(@Nullable Object value, Real type) {
    if (!(value instanceof Number number)) {
      throw mismatch("a number", value);
    }
    boolean exact =
        number instanceof BigDecimal || number instanceof BigInteger || number instanceof Long;
    double rounded = exact
        ? Reals.round(
            number instanceof BigDecimal decimal ? decimal : new BigDecimal(integer(number)), type)
        : Reals.round(number.doubleValue(), type);
    if (Double.isInfinite(rounded) && (exact || Double.isFinite(number.doubleValue()))) {
      throw new IllegalArgumentException("the number is outside the range of " + type);
    }
    return rounded;
  }

  /** Views a list or an array as a list. */
  static List<?> list(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return list;
    }
    if (value == null || !value.getClass().isArray()) {
      throw mismatch("a list", value);
    }
    return view(Array.getLength(value), i -> Array.get(value, i));
  }

  static List<?> list(@Nullable Object value, int size) {
    List<?> list = list(value);
    if (list.size() != size) {
      throw new IllegalArgumentException(
          "expected a list of " + size + ", but found one of " + list.size());
    }
    return list;
  }

  /** Returns an unmodifiable list that makes its items on demand. */
  static List<Object> view(int size, IntFunction<Object> item) {
    return new AbstractList<>() {
      @Override
      public Object get(int i) {
        return item.apply(Objects.checkIndex(i, size));
      }

      @Override
      public int size() {
        return size;
      }
    };
  }

  /** Runs a conversion, and adds a position to its refusal. */
  static void at(String what, int index, Runnable conversion) {
    try {
      conversion.run();
    } catch (ProgramException located) {
      throw located;
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          Messages.bounded(what + " " + index + ": " + e.getMessage()), e);
    }
  }

  /** Converts an argument, and adds its position to a refusal. */
  static Object argument(int index, Supplier<Object> conversion) {
    var converted = new Object[1];
    at("argument", index, () -> converted[0] = conversion.get());
    return converted[0];
  }

  static IllegalArgumentException mismatch(String due, @Nullable Object found) {
    String kind;
    if (found instanceof Double || found instanceof Float || found instanceof BigDecimal) {
      kind = "a number with a fraction or an exponent";
    } else if (found instanceof Number) {
      kind = "an integer";
    } else if (found instanceof List || found instanceof Map) {
      kind = found instanceof List ? "a list" : "a map";
    } else {
      kind = found == null ? "null" : "a " + found.getClass().getSimpleName();
    }
    return new IllegalArgumentException("expected " + due + ", but found " + kind);
  }
}
