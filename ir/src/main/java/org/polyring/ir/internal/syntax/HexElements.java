package org.polyring.ir.internal.syntax;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import org.polyring.CoefficientType;
import org.polyring.CoefficientType.Real;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.ComplexType;
import org.polyring.ir.internal.model.Messages;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.Reals;
import org.polyring.ir.internal.model.ScalarType;
import org.polyring.ir.internal.model.Types;

/** Decodes the little-endian bytes in which MLIR prints large tensors and resources. */
final class HexElements {
  /** A resource starts with its alignment, in four bytes. */
  private static final int ALIGNMENT_BYTES = 4;

  private HexElements() {}

  /** Decodes the string in {@code dense<"0x...">}, which holds every element or only one. */
  static Cells ofString(String text, RankedTensorType type) {
    long length = byteCount(text);
    if (width(type) == 1 && length != type.size()) {
      return ofBits(text, length, type);
    }
    return decode(text, 0, type, length == elementBytes(type) ? 1 : type.size());
  }

  static Cells ofBlob(String text, RankedTensorType type) {
    return decode(text, ALIGNMENT_BYTES, type, type.size());
  }

  /** LLVM 20 packs eight truth values into a byte, and writes a splat as one full byte. */
  private static Cells ofBits(String text, long length, RankedTensorType type) {
    boolean splat = length == 1 && (byteAt(text, 0) == 0 || byteAt(text, 0) == 0xFF);
    require(splat || length == (type.size() + 7) / 8, type);
    Cells cells = Cells.zeros(type.element(), splat ? 1 : type.size());
    Arrays.setAll(cells.words(0), i -> -(byteAt(text, i / 8) >> (i % 8) & 1));
    return cells;
  }

  private static Cells decode(String text, int skipped, RankedTensorType type, int count) {
    require(byteCount(text) == skipped + (long) elementBytes(type) * count, type);
    Cells cells = Cells.zeros(type.element(), count);
    byte[] bigEndian = new byte[(width(type) + 7) / 8];
    for (int i = 0, at = skipped; i < count; i++) {
      for (int plane = 0; plane < cells.planeCount(); plane++) {
        for (int b = bigEndian.length - 1; b >= 0; b--) {
          bigEndian[b] = (byte) byteAt(text, at++);
        }
        var bits = new BigInteger(1, bigEndian);
        if (part(type) instanceof Real real) {
          cells.setReal(plane, i, Reals.fromBits(bits.longValue(), real));
        } else {
          cells.setInteger(plane, i, bits);
        }
      }
    }
    return cells;
  }

  private static CoefficientType part(RankedTensorType type) {
    return type.element() instanceof ComplexType complex
        ? complex.part()
        : ((ScalarType) type.element()).kind();
  }

  private static int width(RankedTensorType type) {
    return Types.width(part(type));
  }

  private static int elementBytes(RankedTensorType type) {
    return (width(type) + 7) / 8 * (type.element() instanceof ComplexType ? 2 : 1);
  }

  private static long byteCount(String text) {
    if (!text.startsWith("0x")
        || text.length() % 2 != 0
        || !text.chars().skip(2).allMatch(HexFormat::isHexDigit)) {
      throw new IllegalArgumentException("expected \"0x...\" with two hexadecimal digits a byte");
    }
    return text.length() / 2 - 1L;
  }

  private static int byteAt(String text, int index) {
    return HexFormat.fromHexDigits(text, 2 + 2 * index, 4 + 2 * index);
  }

  private static void require(boolean fits, RankedTensorType type) {
    if (!fits) {
      throw new IllegalArgumentException(
          "the string does not hold the bytes of " + Messages.brief(type));
    }
  }
}
