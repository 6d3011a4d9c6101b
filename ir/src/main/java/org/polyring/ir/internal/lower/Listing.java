package org.polyring.ir.internal.lower;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.polyring.RingAttr;
import org.polyring.ir.TensorType;
import org.polyring.ir.Type;
import org.polyring.ir.internal.lower.Routine.Block;
import org.polyring.ir.internal.lower.Routine.Step;
import org.polyring.ir.internal.value.Types;

/** Prints routines for people to read. It shows no value, since a constant may be a key. */
public final class Listing {
  private final StringBuilder text = new StringBuilder();
  private final Map<RingAttr, String> rings = new LinkedHashMap<>();
  private int forward;
  private int inverse;

  private Listing() {}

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

  static boolean isTransform(Node node) {
    return node.is(Forms.FORWARD) || node.is(Forms.INVERSE);
  }

  private void routine(Routine routine) {
    text.append("@" + routine.name + ":\n");
    for (Node constant : routine.constants) {
      text.append("  %" + constant.slot + " = constant" + describe(constant) + "\n");
    }
    block(routine.body, "  ", "return");
  }

  private void block(Block block, String indent, String terminator) {
    for (Node parameter : block.parameters) {
      text.append(indent + "%" + parameter.slot + " = argument" + describe(parameter) + "\n");
    }
    for (Step step : block.steps) {
      Node node = step.node;
      forward += node.is(Forms.FORWARD) ? 1 : 0;
      inverse += node.is(Forms.INVERSE) ? 1 : 0;
      text.append(indent + "%" + step.output + " = " + node.name + slots(step.inputs))
          .append(node.detail instanceof Integer position ? " #" + position : "")
          .append(describe(node))
          .append(step.buffer == Step.NO_BUFFER ? "\n" : ", in buffer " + step.buffer + "\n");
      step.regions.forEach(region -> block(region, indent + "  ", "yield"));
    }
    text.append(indent + terminator + slots(block.results) + "\n");
  }

  private String describe(Node node) {
    return node.type == null
        ? ""
        : " : " + name(node.type) + (node.ntt ? ", NTT form" : "")
            + (node.secret ? ", secret" : "");
  }

  private String name(Type type) {
    if (type instanceof TensorType tensor) {
      return "tensor<" + Types.prefix(tensor.shape()) + name(tensor.element()) + ">";
    }
    if (type instanceof Type.Polynomial polynomial) {
      return rings.computeIfAbsent(polynomial.ring(), ring -> "R" + rings.size());
    }
    if (type instanceof Type.Data data && !data.arguments().isEmpty()) {
      return data.arguments().stream()
          .map(this::name)
          .collect(joining(", ", data.name() + "<", ">"));
    }
    return type instanceof Type.Data data ? data.name() : type.toString();
  }

  private static String slots(int[] slots) {
    return slots.length == 0
        ? ""
        : Arrays.stream(slots).mapToObj(slot -> "%" + slot).collect(joining(", ", " ", ""));
  }
}
