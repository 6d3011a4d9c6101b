package org.polyring.ir.internal.run;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.polyring.RingAttr;
import org.polyring.ir.internal.model.PolynomialType;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;

/** Prints routines for people to read. It shows no value, since a constant may be a key. */
public final class Listing {
  private final StringBuilder text = new StringBuilder();
  private final Map<RingAttr, String> rings = new LinkedHashMap<>();
  private int forward;
  private int inverse;

  private Listing() {}

  /** Returns the steps alone, for a function whose transforms lie inside its scheme. */
  public static String steps(List<Routine> routines) {
    var listing = new Listing();
    routines.forEach(listing::routine);
    return listing.text.toString();
  }

  public static String of(List<Routine> routines) {
    var listing = new Listing();
    routines.forEach(listing::routine);
    var legend = new StringBuilder();
    listing.rings.forEach((ring, name) -> legend.append(name + " = " + ring + "\n"));
    return "%s%stransforms: %s (%s forward, %s inverse), and %s done at compile time\n"
        .formatted(
            legend,
            listing.text,
            listing.forward + listing.inverse,
            listing.forward,
            listing.inverse,
            routines.stream().mapToLong(routine -> routine.constantTransforms).sum());
  }

  private void routine(Routine routine) {
    text.append("@" + routine.name + ":\n");
    for (Slot constant : routine.layout.constants()) {
      text.append("  %" + constant.index() + " = constant" + describe(constant) + "\n");
    }
    block(routine.body, "  ", "return");
  }

  private void block(Block block, String indent, String terminator) {
    for (Slot parameter : block.parameters) {
      text.append(indent + "%" + parameter.index() + " = argument" + describe(parameter) + "\n");
    }
    for (Step step : block.steps) {
      String name = step.work.name();
      forward += name.equals(Step.FORWARD) ? 1 : 0;
      inverse += name.equals(Step.INVERSE) ? 1 : 0;
      text.append(indent + "%" + step.out + " = " + name + slots(step.inputs))
          .append(step.work.detail() instanceof Integer position ? " #" + position : "")
          .append(describe(step.output))
          .append(step.buffer == Step.NO_BUFFER ? "\n" : ", in buffer " + step.buffer + "\n");
      for (Block region : step.regions) {
        block(region, indent + "  ", "yield");
      }
    }
    text.append(indent + terminator + slots(block.results) + "\n");
  }

  private String describe(Slot slot) {
    ValueType type = slot.type();
    return type == null
        ? ""
        : " : " + name(type) + (slot.ntt() ? ", NTT form" : "") + (slot.secret() ? ", secret" : "");
  }

  private String name(ValueType type) {
    if (type instanceof PolynomialType polynomial) {
      return rings.computeIfAbsent(polynomial.ring(), ring -> "R" + rings.size());
    }
    return type instanceof RankedTensorType tensor
        ? "tensor<" + Types.prefix(tensor.shape()) + name(tensor.element()) + ">"
        : type.summary(this::name);
  }

  private static String slots(Slot[] slots) {
    return slots.length == 0
        ? ""
        : Arrays.stream(slots).map(slot -> "%" + slot.index()).collect(joining(", ", " ", ""));
  }
}
