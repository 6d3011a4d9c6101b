package org.polyring.ir.internal.model;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.polyring.CoefficientType;
import org.polyring.CoefficientType.Real;
import org.polyring.CoefficientType.Signedness;

/**
 * The elements of a tensor in row-major order, or one scalar. Only the step that creates them
 * writes to them, except through {@link #forUpdate}.
 *
 * <p>They lie in planes: one for each RNS limb, two for complex numbers, otherwise one. A plane is
 * a {@code long[]} of sign-extended integers or of the bits of doubles, or else an {@code Object[]}
 * of signed BigIntegers or of objects such as polynomials.
 */
public final class Cells {
  /** The object in a place where none was put. */
  public static final Object UNDEFINED = new Object();

  private final ValueType element;
  private final int size;
  private final int width;
  private final Object[] planes;

  /** Whether these came from {@link #forUpdate}, and still have only one reference. */
  private boolean exclusive;

  private Cells(ValueType element, int size, Object[] planes) {
    this.element = element;
    this.size = size;
    this.width = element instanceof ScalarType scalar ? Types.width(scalar.kind()) : Long.SIZE;
    this.planes = planes;
  }

  /** Returns zeros. The places of objects stay empty until they are set. */
  public static Cells zeros(ValueType element, int size) {
    int limbs = Math.max(1, Types.limbs(Types.kind(element)).size());
    var cells = new Cells(element, size, new Object[element instanceof ComplexType ? 2 : limbs]);
    for (int plane = 0; plane < cells.planes.length; plane++) {
      if (!Types.isNumeric(element)) {
        cells.planes[plane] = new Object[size];
      } else if (cells.width <= Long.SIZE) {
        cells.planes[plane] = new long[size];
      } else {
        var integers = new Object[size];
        Arrays.fill(integers, BigInteger.ZERO);
        cells.planes[plane] = integers;
      }
    }
    return cells;
  }

  /** Returns zeros for a tensor or scalar type. */
  public static Cells zeros(ValueType type) {
    return zeros(Types.element(type), Types.size(type));
  }

  /** Takes over one array of sign-extended words for each plane. */
  public static Cells ofWords(ValueType element, long[]... planes) {
    return new Cells(
        element, planes[0].length, Arrays.copyOf(planes, planes.length, Object[].class));
  }

  /** Returns a tensor or scalar of one plane, whose integers wrap to the type's width. */
  public static Cells ofIntegers(ValueType type, IntFunction<BigInteger> integer) {
    Cells cells = zeros(type);
    for (int i = 0; i < cells.size; i++) {
      cells.setInteger(0, i, integer.apply(i));
    }
    return cells;
  }

  /** Returns a tensor or scalar of floats, rounded to their type. */
  public static Cells ofReals(ValueType type, IntToDoubleFunction value) {
    Cells cells = zeros(type);
    for (int i = 0; i < cells.size; i++) {
      cells.setReal(0, i, value.applyAsDouble(i));
    }
    return cells;
  }

  /** Returns a tensor of the given elements. */
  public static Cells ofElements(ValueType element, int size, IntFunction<Object> value) {
    Cells cells = zeros(element, size);
    for (int i = 0; i < size; i++) {
      cells.set(i, value.apply(i));
    }
    return cells;
  }

  public static Cells index(long value) {
    return ofWords(Types.INDEX, new long[] {value});
  }

  public ValueType element() {
    return element;
  }

  public int size() {
    return size;
  }

  public int width() {
    return width;
  }

  public int planeCount() {
    return planes.length;
  }

  public boolean hasWords() {
    return planes[0] instanceof long[];
  }

  /** Returns a plane itself, for the array kernels. */
  public long[] words(int plane) {
    return (long[]) planes[plane];
  }

  public BigInteger signed(int plane, int i) {
    return planes[plane] instanceof long[] words
        ? BigInteger.valueOf(words[i])
        : (BigInteger) ((Object[]) planes[plane])[i];
  }

  public BigInteger unsigned(int plane, int i) {
    BigInteger value = signed(plane, i);
    return value.signum() < 0 ? value.add(BigInteger.ONE.shiftLeft(width)) : value;
  }

  /** Reads an integer as signed, unless its type is unsigned. */
  public BigInteger integer(int plane, int i) {
    return isUnsigned() ? unsigned(plane, i) : signed(plane, i);
  }

  /** A signless {@code i1} is a truth value, so it counts as unsigned. */
  public boolean isUnsigned() {
    return Types.kind(element) instanceof CoefficientType.Int type
        && (type.signedness() == Signedness.UNSIGNED
            || (width == 1 && type.signedness() == Signedness.SIGNLESS));
  }

  /** Stores the low bits of an integer. */
  public void setInteger(int plane, int i, BigInteger value) {
    if (planes[plane] instanceof long[] words) {
      words[i] = wrap(value.longValue());
    } else {
      BigInteger wrapped = value;
      if (value.bitLength() >= width) {
        BigInteger half = BigInteger.ONE.shiftLeft(width - 1);
        wrapped = value.add(half).mod(half.shiftLeft(1)).subtract(half);
      }
      ((Object[]) planes[plane])[i] = wrapped;
    }
  }

  /** Fills a plane from unsigned words. */
  public void setUnsigned(int plane, long[] values) {
    for (int i = 0; i < size; i++) {
      if (planes[plane] instanceof long[] words) {
        words[i] = wrap(values[i]);
      } else {
        BigInteger low = BigInteger.valueOf(values[i] & Long.MAX_VALUE);
        setInteger(plane, i, values[i] < 0 ? low.setBit(Long.SIZE - 1) : low);
      }
    }
  }

  /** Sign-extends the low bits of a word, as a plane of words holds them. */
  public long wrap(long word) {
    return word << (Long.SIZE - width) >> (Long.SIZE - width);
  }

  public double real(int plane, int i) {
    return Double.longBitsToDouble(words(plane)[i]);
  }

  /** Stores a float, rounded to its type. */
  public void setReal(int plane, int i, double value) {
    Real type = element instanceof ComplexType complex
        ? complex.part()
        : (Real) ((ScalarType) element).kind();
    words(plane)[i] = Double.doubleToLongBits(Reals.round(value, type));
  }

  /** Tells whether every plane of a number is zero. */
  public boolean isZero(int i) {
    boolean zero = true;
    for (int plane = 0; plane < planes.length; plane++) {
      zero &= Types.kind(element) instanceof Real
          ? real(plane, i) == 0
          : signed(plane, i).signum() == 0;
    }
    return zero;
  }

  /** Returns an element: an object itself, or a copy of a scalar. */
  public Object get(int i) {
    if (!Types.isNumeric(element)) {
      return Objects.requireNonNullElse(((Object[]) planes[0])[i], UNDEFINED);
    }
    Cells scalar = zeros(element, 1);
    scalar.copy(0, this, i, 1);
    return scalar;
  }

  public void set(int i, Object value) {
    if (!Types.isNumeric(element)) {
      ((Object[]) planes[0])[i] = value;
    } else {
      copy(i, (Cells) value, 0, 1);
    }
  }

  /** Overwrites elements from {@code at} on with those of {@code source} from {@code from} on. */
  public void copy(int at, Cells source, int from, int count) {
    for (int plane = 0; plane < planes.length; plane++) {
      System.arraycopy(source.planes[plane], from, planes[plane], at, count);
    }
  }

  /** Overwrites one plane with a plane of the same width and size. */
  public void copyPlane(int plane, Cells source, int sourcePlane) {
    System.arraycopy(source.planes[sourcePlane], 0, planes[plane], 0, size);
  }

  /** Overwrites one plane with every {@code stride}-th integer of the same width. */
  public void gatherPlane(int plane, Cells source, int first, int stride) {
    for (int i = 0; i < size; i++) {
      if (planes[plane] instanceof long[] words) {
        words[i] = source.words(0)[first + i * stride];
      } else {
        setInteger(plane, i, source.signed(0, first + i * stride));
      }
    }
  }

  /** Returns a copy, cut short or padded with zeros. */
  public Cells resized(int newSize) {
    Cells copy = zeros(element, newSize);
    copy.copy(0, this, 0, Math.min(size, newSize));
    return copy;
  }

  /** Returns these cells if nothing else refers to them, and otherwise a copy. */
  public Cells forUpdate() {
    Cells own = exclusive ? this : resized(size);
    own.exclusive = true;
    return own;
  }

  /** Notes a second reference. Threads may race here on a constant, as they all write the same. */
  public void share() {
    exclusive = false;
  }

  /** Returns a copy under another element type with the same planes. */
  public Cells copyAs(ValueType newElement) {
    return new Cells(newElement, size, resized(size).planes);
  }

  /** Clears the planes, but not the objects that they refer to. */
  public void wipe() {
    for (Object plane : planes) {
      if (plane instanceof long[] words) {
        Arrays.fill(words, 0);
      } else {
        Arrays.fill((Object[]) plane, BigInteger.ZERO);
      }
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Cells that
        && element.equals(that.element)
        && Arrays.deepEquals(planes, that.planes);
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(planes);
  }
}
