package org.polyring.ir.internal.netlist;

import java.util.List;
import java.util.function.BiFunction;
import org.polyring.ir.internal.model.Op;
import org.polyring.schemes.tfhe.TfheInteger;
import org.polyring.schemes.tfhe.TfheIntegerEvaluator;

/** A part of a netlist that takes bootstraps. */
sealed interface Gate {
  /** Returns the op that first asked for it. */
  Op op();

  List<Wire> inputs();

  List<Wire> outputs();

  /** One bootstrap. */
  record Lookup(Op op, Sum index, Table table, Wire output) implements Gate {
    @Override
    public List<Wire> inputs() {
      return List.copyOf(index.wires());
    }

    @Override
    public List<Wire> outputs() {
      return List.of(output);
    }
  }

  /**
   * A call to TFHE's integers, which arrange their own bootstraps.
   *
   * @param outputs the low digits of its result; the others are known to be zero
   */
  record Arithmetic(
      Op op,
      List<Word> operands,
      BiFunction<TfheIntegerEvaluator, List<TfheInteger>, TfheInteger> call,
      List<Wire> outputs)
      implements Gate {
    @Override
    public List<Wire> inputs() {
      return operands.stream()
          .flatMap(word -> word.digits().stream())
          .flatMap(digit -> digit.wires().stream())
          .toList();
    }
  }
}
