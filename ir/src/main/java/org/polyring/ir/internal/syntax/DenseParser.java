package org.polyring.ir.internal.syntax;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.polyring.CoefficientType;
import org.polyring.CoefficientType.Real;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.internal.syntax.Lexer;
import org.polyring.internal.syntax.Lexer.Kind;
import org.polyring.ir.internal.model.Attributes.Dense;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.ComplexType;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.Reals;
import org.polyring.ir.internal.model.ScalarType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;

/**
 * Reads {@code dense<...> : tensor<...>}. The type comes last, so the elements are first skipped
 * and then read straight into their final storage.
 */
public final class DenseParser {
  private final Lexer in;
  private final AttributeParser attributes;
  private final Resources resources;

  /** The type of the elements that are being read, where the text does not repeat it. */
  private @Nullable RankedTensorType implied;

  DenseParser(AttributeParser attributes, Resources resources) {
    this.in = attributes.in();
    this.attributes = attributes;
    this.resources = resources;
  }

  /** Reads the attribute; a modular one holds residues, and may list any shape flat. */
  public Dense read(boolean modular) {
    return typedAfter(modular, (type, length) -> elements(type, length, modular));
  }

  /** Reads elements in any spelling, whose type does not follow them. */
  public Object readAs(RankedTensorType type) {
    implied = type;
    Object elements = attributes.attribute();
    implied = null;
    return elements;
  }

  /** Reads {@code dense_resource<name>}, whose bytes stand at the end of the file, if anywhere. */
  Dense resource() {
    return typedAfter(false, (type, length) -> {
      int offset = in.offset();
      String name = in.expect(in.at(Kind.STRING) ? Kind.STRING : Kind.WORD, "a resource's name");
      String blob = resources.blob(AttributeParser.unquote(name));
      return blob == null ? null : attributes.at(offset, () -> HexElements.ofBlob(blob, type));
    });
  }

  /** Reads {@code sparse<[[0, 1], [1, 2]], [5, 7]>}: positions, and the values there. */
  Dense sparse() {
    return typedAfter(false, (type, length) -> {
      Cells cells = Cells.zeros(type);
      if (in.at(">")) {
        return cells;
      }
      int rank = type.shape().size();
      var indices = new ArrayList<Long>();
      if (in.at("[")) {
        flatten(indices);
      } else {
        indices.addAll(Collections.nCopies(rank, attributes.word()));
      }
      if (rank == 0 || indices.size() % rank != 0) {
        throw in.error("each sparse element needs one index for each axis");
      }
      in.expect(",");
      var listed = new RankedTensorType(List.of(indices.size() / rank), type.element());
      Cells values = new Dense(listed, elements(listed, length, false)).cells();
      for (int i = values.size() - 1; i >= 0; i--) {
        int position = 0;
        for (int axis = 0; axis < rank; axis++) {
          long index = indices.get(i * rank + axis);
          if (index < 0 || index >= type.shape().get(axis)) {
            throw in.error("sparse element " + i + " lies outside the tensor");
          }
          position = position * type.shape().get(axis) + (int) index;
        }
        cells.copy(position, values, i, 1);
      }
      return cells;
    });
  }

  private boolean flatten(List<Long> integers) {
    if (!in.accept("[")) {
      return integers.add(attributes.word());
    }
    in.list("]", () -> in.nested(() -> flatten(integers)));
    return true;
  }

  /** Reads {@code keyword<...> : type}. The body is given the type and its own length. */
  private Dense typedAfter(
      boolean modular, BiFunction<RankedTensorType, Integer, @Nullable Cells> body) {
    in.advance();
    int start = in.offset();
    attributes.skipBracketed();
    int length = in.previousEnd() - start;
    if (implied == null) {
      in.expect(":");
    }
    int typeOffset = in.offset();
    ValueType written = implied == null ? attributes.types().type() : implied;
    if (!(written instanceof RankedTensorType type) || !holds(type.element(), modular)) {
      throw in.error(
          typeOffset,
          "these dense elements need a tensor of "
              + (modular ? "!mod_arith.int" : "integers, floats or complex numbers"));
    }
    int end = in.previousEnd();
    in.resume(start);
    in.expect("<");
    Cells cells = body.apply(type, length);
    in.expect(">");
    in.resume(end);
    return new Dense(type, cells);
  }

  private static boolean holds(ValueType element, boolean modular) {
    return modular
        ? Types.kind(element) instanceof CoefficientType.ModArith
        : element instanceof ComplexType
            || (element instanceof ScalarType scalar
                && Types.limbs(scalar.kind()).isEmpty());
  }

  private Cells elements(RankedTensorType type, int textLength, boolean modular) {
    if (in.at(Kind.STRING)) {
      int offset = in.offset();
      String text = AttributeParser.unquote(in.expect(Kind.STRING, "a string"));
      return attributes.at(offset, () -> HexElements.ofString(text, type));
    }
    if (in.at(">") && type.size() == 0) {
      return Cells.zeros(type);
    }
    if (!in.at("[")) {
      Cells splat = Cells.zeros(type.element(), 1);
      element(splat, 0);
      return splat;
    }
    // Each element takes a character, so a short text cannot make us allocate a large tensor.
    if (type.size() > textLength || type.shape().isEmpty() || (modular && type.size() == 0)) {
      throw in.error("the list of elements does not have the shape of " + type);
    }
    int start = in.offset();
    in.advance();
    boolean flat = modular && !in.at("[");
    in.resume(start);
    Cells cells = Cells.zeros(type);
    list(cells, flat ? List.of(type.size()) : type.shape(), 0, 0);
    return cells;
  }

  /** Reads the list along an axis, which is the given one among all lists of that axis. */
  private void list(Cells cells, List<Integer> shape, int axis, int ordinal) {
    int extent = shape.get(axis);
    in.expect("[");
    for (int i = 0; i < extent; i++) {
      if (in.at("]")) {
        throw in.error("axis %s has %s elements, but the type has %s".formatted(axis, i, extent));
      }
      if (i > 0) {
        in.expect(",");
      }
      if (axis + 1 < shape.size()) {
        list(cells, shape, axis + 1, ordinal * extent + i);
      } else {
        element(cells, ordinal * extent + i);
      }
    }
    if (!in.accept("]")) {
      throw in.error("expected ']' after the %s elements of axis %s".formatted(extent, axis));
    }
  }

  private void element(Cells cells, int i) {
    if (cells.element() instanceof ComplexType complex) {
      in.expect("(");
      cells.setReal(0, i, real(complex.part()));
      in.expect(",");
      cells.setReal(1, i, real(complex.part()));
      in.expect(")");
    } else if (Types.kind(cells.element()) instanceof Real real) {
      cells.setReal(0, i, real(real));
    } else if (cells.width() == 1 && (in.at("true") || in.at("false"))) {
      cells.words(0)[i] = in.at("true") ? -1 : 0;
      in.advance();
    } else {
      int offset = in.offset();
      BigInteger value = in.integer();
      var range = Types.kind(cells.element()) instanceof CoefficientType.Int integer
          ? integer
          : CoefficientType.integer(cells.width());
      if (!IntegerLiteral.fits(value, range.toString())) {
        throw in.error(offset, "element " + i + " does not fit in " + range);
      }
      cells.setInteger(0, i, value);
    }
  }

  /** Reads a number with a decimal point, or a bit pattern in hexadecimal. */
  double real(Real type) {
    int offset = in.offset();
    if (in.atPrefix("0x")) {
      BigInteger bits = in.integer();
      if (bits.bitLength() > Types.width(type)) {
        throw in.error(offset, "the bit pattern does not fit in " + type);
      }
      return Reals.fromBits(bits.longValue(), type);
    }
    boolean negative = in.accept("-");
    double value = Double.parseDouble(in.expect(Kind.FLOAT, "a float with a decimal point"));
    return Reals.round(negative ? -value : value, type);
  }

  /** Reads a float, or a whole number without a point. */
  public double number(Real type) {
    int start = in.offset();
    in.accept("-");
    boolean whole = in.at(Kind.INTEGER) && !in.atPrefix("0x");
    in.resume(start);
    return whole ? Reals.round(in.integer(), type) : real(type);
  }
}
