package org.polyring.schemes.tfhe;

import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import org.polyring.schemes.internal.network.Wire;

/**
 * A gate or lookup that is yet to run. {@link TfheEvaluator#run} takes many as one batch, and checks
 * each as the evaluator's method of the same name does. Immutable.
 */
public final class TfheLookup {
  final Function<Planner, Wire> plan;

  private TfheLookup(Function<Planner, Wire> plan) {
    this.plan = plan;
  }

  /** The entry of x in the table. */
  public static TfheLookup bootstrap(TfheCiphertext x, LookupTable table) {
    return new TfheLookup(planner -> planner.lookUp(x, table));
  }

  /** A function of two values. */
  public static TfheLookup bootstrap(
      TfheCiphertext a, TfheCiphertext b, IntBinaryOperator function) {
    return new TfheLookup(planner -> planner.lookUp(a, b, function));
  }

  /** Whether both bits are 1. */
  public static TfheLookup and(TfheCiphertext a, TfheCiphertext b) {
    return new TfheLookup(planner -> planner.gate(a, b, ones -> ones / 2));
  }

  /** Whether either bit is 1. */
  public static TfheLookup or(TfheCiphertext a, TfheCiphertext b) {
    return new TfheLookup(planner -> planner.gate(a, b, Integer::signum));
  }

  /** Whether the bits differ. */
  public static TfheLookup xor(TfheCiphertext a, TfheCiphertext b) {
    return new TfheLookup(planner -> planner.gate(a, b, ones -> ones % 2));
  }

  /** Whether either bit is 0. */
  public static TfheLookup nand(TfheCiphertext a, TfheCiphertext b) {
    return and(a, b).opposite();
  }

  /** Whether both bits are 0. */
  public static TfheLookup nor(TfheCiphertext a, TfheCiphertext b) {
    return or(a, b).opposite();
  }

  /** Whether the bits are equal. */
  public static TfheLookup xnor(TfheCiphertext a, TfheCiphertext b) {
    return xor(a, b).opposite();
  }

  private TfheLookup opposite() {
    return new TfheLookup(planner -> plan.apply(planner).from(1));
  }
}
