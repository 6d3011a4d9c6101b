package org.polyring.circuits.internal.graph;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.polyring.circuits.internal.lower.Extremes;
import org.polyring.circuits.internal.lower.Fit;
import org.polyring.circuits.internal.lower.Toolkit;
import org.polyring.circuits.internal.lower.Wire;

/** The ops for which a polynomial stands in. */
public final class Approximations {
  /** The error of a comparison squares with each level, so it leaves most of its share to the noise. */
  private static final double CHEAP = 0.25;

  private Approximations() {}

  private interface Approximation extends Op {
    @Override
    default int approximations(Node node) {
      return 1;
    }
  }

  /** 1 for a positive value and 0 for a negative one, given that each keeps a gap from zero. */
  public record IsPositive(double gap) implements Approximation {
    @Override
    public boolean carries() {
      return false;
    }

    @Override
    public double tolerance(Node node, int operand, double share, double own) {
      return gap / 6;
    }

    @Override
    public Wire lower(Toolkit with, Node node, List<Wire> operands, double own) {
      return with.comparisons().isPositive(operands.get(0), gap, CHEAP * own);
    }
  }

  /** 1 for the largest value and 0 for the others, given that it leads them by a gap. */
  public record Argmax(double gap) implements Approximation {
    @Override
    public boolean carries() {
      return false;
    }

    @Override
    public double tolerance(Node node, int operand, double share, double own) {
      return Extremes.GAP_SHARE * gap;
    }

    @Override
    public Wire lower(Toolkit with, Node node, List<Wire> operands, double own) {
      return with.extremes().argmax(operands.get(0), gap, CHEAP * own);
    }
  }

  /** max(x, 0). */
  public record Relu() implements Approximation {
    @Override
    public Wire lower(Toolkit with, Node node, List<Wire> operands, double own) {
      return with.comparisons().relu(operands.get(0), node.range(), own);
    }
  }

  /** |x|. */
  public record Abs() implements Approximation {
    @Override
    public Wire lower(Toolkit with, Node node, List<Wire> operands, double own) {
      return with.comparisons().abs(operands.get(0), node.range(), own);
    }
  }

  /** max(a, b). */
  public record Larger() implements Approximation {
    @Override
    public Wire lower(Toolkit with, Node node, List<Wire> operands, double own) {
      Wire a = with.algebra().spread(operands.get(0), node.length());
      return with.extremes().larger(a, with.algebra().spread(operands.get(1), node.length()), own);
    }
  }

  /** The largest of several values. */
  public record Largest() implements Op {
    @Override
    public int approximations(Node node) {
      return Extremes.rounds(node.operand(0).length());
    }

    @Override
    public Wire lower(Toolkit with, Node node, List<Wire> operands, double own) {
      return with.extremes().largest(operands.get(0), own);
    }
  }

  /** A smooth function. It belongs to one node, whose share of the error is the same in every lowering. */
  public static final class Apply implements Approximation {
    private final DoubleUnaryOperator function;
    private @Nullable Fit fit;

    public Apply(DoubleUnaryOperator function) {
      this.function = function;
    }

    private Fit fit(Node node, double own) {
      if (fit == null) {
        fit = Fit.of(function, node.operand(0).range(), own);
      }
      return fit;
    }

    @Override
    public double tolerance(Node node, int operand, double share, double own) {
      return fit(node, own).tolerance(share);
    }

    @Override
    public Wire lower(Toolkit with, Node node, List<Wire> operands, double own) {
      return with.algebra().apply(fit(node, own), operands.get(0), node.range());
    }
  }
}
