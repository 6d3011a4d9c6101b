package org.polyring.schemes.tfhe;

import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.internal.network.Wire;

/** Checks a user's gate or lookup, and writes it into a computation. */
final class Planner {
  private final TfheEvaluator on;
  private final TfheParameters parameters;
  private final Computation computation;

  Planner(TfheEvaluator on, Computation computation) {
    this.on = on;
    this.computation = computation;
    parameters = on.parameters();
  }

  Wire lookUp(TfheCiphertext x, LookupTable table) {
    parameters.require("the table", table.parameters.fingerprint());
    int last = parameters.messageModulus() - 1;
    if (!on.own(x).isWithin(0, last)) {
      throw new NoiseException(
          "the value may be from %d to %d, which reaches the padding bit, but a lookup needs 0 to %d; add a constant to a negative value, or narrow the terms with lower bounds or tables%s"
              .formatted(x.smallest(), x.largest(), last, parameters.orWiderMessages()));
    }
    table.requireMessages(x);
    return computation.network.lookUp(computation.wire(x), table::get);
  }

  Wire lookUp(TfheCiphertext a, TfheCiphertext b, IntBinaryOperator function) {
    int columns = b.largest() - b.smallest() + 1,
        pairs = (a.largest() - a.smallest() + 1) * columns;
    if (pairs > parameters.messageModulus()) {
      throw new NoiseException(
          "the operands can form %d pairs, but a table has %d entries; narrow them with lower bounds or tables%s"
              .formatted(pairs, parameters.messageModulus(), parameters.orWiderMessages()));
    }
    TfheCiphertext pair =
        on.multiplyAdd(on.subtract(a, a.smallest()), columns, on.subtract(b, b.smallest()));
    return lookUp(
        pair,
        new LookupTable(
            parameters,
            m -> m >= pairs
                ? 0
                : function.applyAsInt(a.smallest() + m / columns, b.smallest() + m % columns)));
  }

  /** A function of how many of two bits are 1. The padding bit is no obstacle to any such gate. */
  Wire gate(TfheCiphertext a, TfheCiphertext b, IntUnaryOperator ofOnes) {
    return computation.network.lookUp(computation.wire(on.add(on.bit(a), on.bit(b))), ofOnes);
  }
}
