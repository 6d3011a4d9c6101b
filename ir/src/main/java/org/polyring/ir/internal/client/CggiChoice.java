package org.polyring.ir.internal.client;

import static java.util.stream.Collectors.toSet;

import java.util.Set;
import org.polyring.CoefficientType;
import org.polyring.CoefficientType.Signedness;
import org.polyring.internal.syntax.Source;
import org.polyring.ir.internal.dialect.lwe.LweAttributes.PlaintextSpace;
import org.polyring.ir.internal.dialect.lwe.SchemeParameters;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.netlist.Reading;
import org.polyring.ir.internal.netlist.Word;

/** Recognizes a function for TFHE, and tells which of HEIR's two data types it has. */
public final class CggiChoice {
  private static final Set<String> ON_BITS = Set.of(
      "cggi.lut2",
      "cggi.lut3",
      "cggi.lut4",
      "cggi.lut_lincomb",
      "cggi.multi_lut_lincomb",
      "cggi.programmable_bootstrap",
      "cggi.packed_lut3",
      "lwe.add",
      "lwe.mul_scalar");

  private static final Set<String> ON_WORDS = Set.of(
      "cggi.add",
      "cggi.sub",
      "cggi.mul",
      "cggi.sshr",
      "cggi.cmp",
      "cggi.eq",
      "cggi.neq",
      "cggi.min",
      "cggi.max",
      "cggi.cast",
      "cggi.selector_lut_lincomb");

  /** The gates that HEIR emits for bits alone. */
  private static final Set<String> NEGATING =
      Set.of("cggi.not", "cggi.nand", "cggi.nor", "cggi.xnor", "cggi.packed_gates");

  private static final int WIDEST_BIT = 4;

  private CggiChoice() {}

  public static boolean applies(Op entry, Usage usage) {
    return SchemeParameters.owner(entry) == null
        && usage.spaces.keySet().stream().anyMatch(PlaintextSpace::isScalar);
  }

  /** Returns how to read the function, or throws a located error if one of its types is unusable. */
  public static Reading reading(Source source, Op entry, Usage usage, Signedness signedness) {
    usage.spaces.forEach((space, user) -> {
      if (!space.isScalar() || !(space.ring().coefficientType() instanceof CoefficientType.Int)) {
        throw source.error(
            user.offset(),
            "in CGGI, each plaintext is one integer such as an i3, with a constant_coefficient_encoding");
      }
      if (space.width() > Word.MAX_WIDTH) {
        throw source.error(
            user.offset(),
            "a plaintext of %d bits is past the limit of %d"
                .formatted(space.width(), Word.MAX_WIDTH));
      }
    });
    return new Reading(!isMarked(entry) && hasWords(usage), signedness);
  }

  private static boolean isMarked(Op op) {
    return op.has("scheme.cggi") || (op.hasParent() && isMarked(op.parent()));
  }

  /** Where no op decides, bits and words agree on every input of 0 and 1. */
  private static boolean hasWords(Usage usage) {
    if (uses(usage, ON_BITS) || uses(usage, ON_WORDS)) {
      return !uses(usage, ON_BITS);
    }
    Set<Integer> widths =
        usage.spaces.keySet().stream().map(PlaintextSpace::width).collect(toSet());
    int width = widths.iterator().next();
    boolean bits = width == 1 || width == 3 || (width <= WIDEST_BIT && uses(usage, NEGATING));
    return widths.size() > 1 || !bits;
  }

  private static boolean uses(Usage usage, Set<String> ops) {
    return usage.opNames.stream().anyMatch(ops::contains);
  }
}
