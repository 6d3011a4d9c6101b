package org.polyring.circuits.internal.graph;

import java.util.List;
import org.polyring.circuits.internal.lower.Matrix;
import org.polyring.circuits.internal.lower.Numbers;
import org.polyring.circuits.internal.lower.Toolkit;
import org.polyring.circuits.internal.lower.Wire;

/** The ops that are exact but for noise. */
public final class Arithmetic {
  private Arithmetic() {}

  /** An encrypted vector. */
  public record Input() implements Op {
    @Override
    public Wire lower(Toolkit with, Node node, List<Wire> operands, double own) {
      return with.out().input(node.length(), node.range());
    }
  }

  /** Weights times the values, plus a shift. */
  public record Affine(Numbers weights, Numbers shift) implements Op {
    @Override
    public double tolerance(Node node, int operand, double share, double own) {
      return share / weights.range().magnitude();
    }

    @Override
    public Wire lower(Toolkit with, Node node, List<Wire> operands, double own) {
      return with.algebra().spread(operands.get(0), node.length()).affine(weights, shift);
    }
  }

  /** a + b. */
  public record Sum() implements Op {
    @Override
    public Wire lower(Toolkit with, Node node, List<Wire> operands, double own) {
      Wire a = with.algebra().spread(operands.get(0), node.length());
      return a.plus(with.algebra().spread(operands.get(1), node.length()));
    }
  }

  /** a·b. */
  public record Product() implements Op {
    /** The cap keeps the product of the two errors small. */
    @Override
    public double tolerance(Node node, int operand, double share, double own) {
      double other = node.operand(1 - operand).range().magnitude();
      double size = node.operand(operand).range().magnitude();
      return size == 0 ? share / other : Math.min(share / other, size / 16);
    }

    @Override
    public Wire lower(Toolkit with, Node node, List<Wire> operands, double own) {
      return with.algebra().multiply(operands.get(0), operands.get(1), node.range());
    }
  }

  /** The sum of the weights times the values. */
  public record Total(Numbers weights) implements Op {
    @Override
    public double tolerance(Node node, int operand, double share, double own) {
      return share / weights.sum(node.operand(0).length(), Math::abs);
    }

    @Override
    public Wire lower(Toolkit with, Node node, List<Wire> operands, double own) {
      return with.algebra().total(operands.get(0), weights, node.range());
    }
  }

  /** A matrix times the values. */
  public record Times(Matrix matrix) implements Op {
    @Override
    public double tolerance(Node node, int operand, double share, double own) {
      return share / matrix.gain();
    }

    @Override
    public Wire lower(Toolkit with, Node node, List<Wire> operands, double own) {
      return with.algebra().times(matrix, operands.get(0));
    }
  }

  /** The same values, in a range that the user vouches for. */
  public record Assume() implements Op {
    @Override
    public Wire lower(Toolkit with, Node node, List<Wire> operands, double own) {
      return with.algebra().assume(operands.get(0), node.range());
    }
  }
}
