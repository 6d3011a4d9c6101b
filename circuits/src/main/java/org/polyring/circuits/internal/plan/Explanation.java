package org.polyring.circuits.internal.plan;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.polyring.circuits.internal.program.Linear;
import org.polyring.circuits.internal.program.Plan;
import org.polyring.circuits.internal.program.Polynomial;
import org.polyring.circuits.internal.program.Port;
import org.polyring.circuits.internal.program.Program;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.Range;
import org.polyring.schemes.ckks.CkksParameters;

/** A plan in words. */
public final class Explanation {
  private final Plan plan;
  private final Program program;
  private final StringBuilder text = new StringBuilder();

  private Explanation(Plan plan) {
    this.plan = plan;
    this.program = plan.program();
  }

  public static String of(Plan plan) {
    var explanation = new Explanation(plan);
    explanation.sizes();
    explanation.ports();
    explanation.steps();
    return explanation.text.toString().stripTrailing();
  }

  private void sizes() {
    CkksParameters parameters = plan.parameters();
    KeyRequest keys = plan.keyRequest();
    line(
        "CKKS at degree %d, with %d slots, a scale of 2^%d and depth %d; %s; %s",
        parameters.degree(),
        parameters.slotCount(),
        parameters.scaleBits(),
        parameters.depth(),
        count(plan.bootstraps(), "bootstrap"),
        parameters.securityBits() == 0 ? "INSECURE" : parameters.securityBits() + "-bit security");
    line(
        "Evaluation keys: %d%s, in %s",
        keys.levels(parameters).size(),
        keys.hasBootstrapping() ? " and those of bootstrapping" : "",
        bytes(parameters.keyBytes(keys)));
    int outputs = program.outputRegisters().size();
    line(
        "Ciphertexts: %d in, of %s, and %d out, of %s",
        program.inputCount(),
        bytes(plan.inputBytes()),
        outputs,
        bytes(outputs * plan.ciphertextBytes(parameters.lowestLevel())));
    line("Heap for a run: about %s", bytes(plan.heapBytes()));
  }

  private void ports() {
    for (int i = 0; i < program.inputs().size(); i++) {
      line("Input %d: %s", i, values(program.inputs().get(i)));
    }
    for (int i = 0; i < program.outputs().size(); i++) {
      Program.Output output = program.outputs().get(i);
      line(
          "Output %d: %s, off by at most %s where %s is allowed",
          i, values(output.port()), number(output.bound(), 3), number(output.allowed(), 6));
    }
  }

  private static String values(Port port) {
    Range range = port.range();
    return "%s in [%s, %s]"
        .formatted(count(port.length(), "value"), number(range.low(), 6), number(range.high(), 6));
  }

  private static String number(double value, int digits) {
    BigDecimal rounded = new BigDecimal(value, new MathContext(digits)).stripTrailingZeros();
    return Math.abs(rounded.scale()) < 12 ? rounded.toPlainString() : rounded.toString();
  }

  /** A linear step has no lines of its own, so its work shows at the step that reads it. */
  private void steps() {
    Map<String, List<Integer>> byStep = new LinkedHashMap<>();
    for (int i = program.inputCount(); i < program.lines().size(); i++) {
      String name = program.names().get(program.lines().get(i).step());
      byStep.computeIfAbsent(name, step -> new ArrayList<>()).add(i);
    }
    double total = plan.work();
    line("Steps, each with its part of the time, which includes the linear steps just before it:");
    byStep.forEach((step, lines) -> line(
        "  %3.0f%%  %s%s",
        100 * lines.stream().mapToDouble(plan::work).sum() / total, step, details(lines)));
  }

  private String details(List<Integer> lines) {
    List<Polynomial> polynomials = new ArrayList<>();
    int diagonals = 0;
    for (int i : lines) {
      var instruction = program.lines().get(i).instruction();
      if (instruction instanceof Polynomial polynomial) {
        polynomials.add(polynomial);
      } else if (instruction instanceof Linear linear) {
        for (Linear.Summand summand : linear.summands()) {
          var matrix = summand.matrix();
          diagonals += matrix == null ? 0 : matrix.steps().size();
        }
      }
    }
    List<String> parts = new ArrayList<>();
    if (diagonals > 0) {
      parts.add(count(diagonals, "diagonal"));
    }
    if (!polynomials.isEmpty()) {
      parts.add(count(polynomials.size(), "polynomial") + " of degree "
          + polynomials.stream()
              .map(p -> p.series().length - 1)
              .distinct()
              .sorted()
              .map(String::valueOf)
              .collect(Collectors.joining(" or ")));
    }
    long bootstraps =
        lines.stream().filter(i -> plan.places().get(i).bootstraps()).count();
    if (bootstraps > 0) {
      parts.add(count(bootstraps, "bootstrap"));
    }
    return parts.isEmpty() ? "" : ": " + String.join(", ", parts);
  }

  private static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** In the units of -Xmx. */
  private static String bytes(long bytes) {
    return String.format(Locale.ROOT, bytes < 10 << 20 ? "%.2f MB" : "%.0f MB", bytes / 0x1p20);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
  private void line(String format, Object... arguments) {
    text.append(String.format(Locale.ROOT, format, arguments)).append('\n');
  }
}
