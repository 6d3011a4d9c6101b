package org.polyring.ir.internal.syntax;

import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;
import org.polyring.CoefficientType;
import org.polyring.CoefficientType.Real;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.internal.syntax.Lexer;
import org.polyring.internal.syntax.Lexer.Kind;
import org.polyring.ir.TensorType;
import org.polyring.ir.Type;
import org.polyring.ir.internal.syntax.Attributes.Dense;
import org.polyring.ir.internal.value.Cells;
import org.polyring.ir.internal.value.Reals;
import org.polyring.ir.internal.value.Types;

/**
 * Reads {@code dense<...> : tensor<...>}. The type comes last, so the elements are first skipped
 * and then read straight into their final storage.
 */
public final class DenseParser {
  private final Lexer in;
  private final TypeParser types;
  private final Runnable skipBracketed;

  DenseParser(Lexer in, TypeParser types, Runnable skipBracketed) {
    this.in = in;
    this.types = types;
    this.skipBracketed = skipBracketed;
  }

  /** Reads the attribute; a modular one holds residues, and may list any shape flat. */
  public Dense read(boolean modular) {
    in.expect("dense");
    int start = in.offset();
    skipBracketed.run();
    int length = in.previousEnd() - start;
    in.expect(":");
    int typeOffset = in.offset();
    if (!(types.type() instanceof TensorType type) || !holds(type.element(), modular)) {
      throw in.error(
          typeOffset,
          "these dense elements need a tensor of "
              + (modular ? "!mod_arith.int" : "integers, floats or complex numbers"));
    }
    int end = in.previousEnd();
    in.resume(start);
    in.expect("<");
    Cells cells = elements(type, length, modular);
    in.expect(">");
    in.resume(end);
    return new Dense(type, cells);
  }

  private static boolean holds(Type element, boolean modular) {
    return modular
        ? Types.kind(element) instanceof CoefficientType.ModArith
        : element instanceof Type.Complex
            || (element instanceof Type.Scalar scalar
                && Types.limbs(scalar.kind()).isEmpty());
  }

  private Cells elements(TensorType type, int textLength, boolean modular) {
    if (in.at(Kind.STRING)) {
      return hexadecimal(type);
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
    if (cells.element() instanceof Type.Complex complex) {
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
      if (!IntegerLiteral.fits(value, range)) {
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

  /** Reads the little-endian bytes in which MLIR prints large tensors. */
  private Cells hexadecimal(TensorType type) {
    int offset = in.offset();
    String text = AttributeParser.unquote(in.expect(Kind.STRING, "a string"));
    if (!(type.element() instanceof Type.Scalar scalar)
        || Types.width(scalar.kind()) == 1
        || !text.startsWith("0x")
        || !text.chars().skip(2).allMatch(HexFormat::isHexDigit)) {
      throw in.error(offset, "expected \"0x...\" with the bytes of integers or floats, except i1");
    }
    int bytes = (Types.width(scalar.kind()) + 7) / 8;
    int count = text.length() == 2 + 2 * bytes ? 1 : type.size();
    if (text.length() != 2 + 2L * bytes * count) {
      throw in.error(offset, "the string does not hold the bytes of " + type);
    }
    Cells cells = Cells.zeros(scalar, count);
    byte[] bigEndian = new byte[bytes];
    for (int i = 0, at = 2; i < count; i++) {
      for (int b = bytes - 1; b >= 0; b--, at += 2) {
        bigEndian[b] = (byte) HexFormat.fromHexDigits(text, at, at + 2);
      }
      var bits = new BigInteger(1, bigEndian);
      if (scalar.kind() instanceof Real real) {
        cells.setReal(0, i, Reals.fromBits(bits.longValue(), real));
      } else {
        cells.setInteger(0, i, bits);
      }
    }
    return cells;
  }
}
