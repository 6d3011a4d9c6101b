package org.polyring.schemes.ckks;

import java.util.List;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.base.Cells;
import org.polyring.schemes.internal.base.Runner;
import org.polyring.schemes.internal.bootstrap.Bootstrap;
import org.polyring.schemes.internal.bootstrap.BootstrapPlan;

/**
 * CKKS bootstrapping, whole or in its four stages: {@link #modRaise}, {@link #coeffsToSlots},
 * {@link #evalMod} and {@link #slotsToCoeffs}.
 *
 * <p>What lies between the stages are ordinary ciphertexts above the fresh level. Each stage takes
 * them at the level and scale that the one before gives. None writes its input. Immutable and
 * thread-safe.
 */
public final class CkksBootstrapper {
  private final Runner<CkksCiphertext> runner;
  private final Cells<CkksCiphertext> cells;
  private final BootstrapPlan plan;

  CkksBootstrapper(Runner<CkksCiphertext> runner, BootstrapPlan plan) {
    this.runner = runner;
    this.cells = runner.cells;
    this.plan = plan;
    runner.prepare(on -> new Bootstrap(on, plan).prepare());
  }

  /**
   * Writes the values of x, at {@link BootstrapParameters#level its level}, into out, which may be x. Their range must lie in
   * {@link BootstrapParameters#range that of the bootstrap}. The error that x had stays, and the bootstrap adds its
   * own.
   */
  public CkksCiphertext bootstrap(CkksCiphertext x, CkksCiphertext out) {
    return runner.run("bootstrap", out, on -> new Bootstrap(on, plan).apply(cells.value(x)));
  }

  /**
   * As {@link #bootstrap}, for real values whose error you vouch to be small. With all slots in use they need
   * one reduction and not two, which saves a fifth of the time.
   *
   * <p>That drops the imaginary parts, in which decryption sees how large the error has grown. So {@code
   * bootstrap} does it only while {@link CkksCiphertext#precisionBits} proves the error small, as it does for
   * the first few products. This call does it always.
   */
  public CkksCiphertext bootstrapReal(CkksCiphertext x, CkksCiphertext out) {
    return runner.run("bootstrap", out, on -> new Bootstrap(on, plan).applyToReals(cells.value(x)));
  }

  /**
   * Takes x to the top level. Each of the 2n coefficients of its message gains a small multiple of
   * the {@link BootstrapParameters#period period}.
   */
  public CkksCiphertext modRaise(CkksCiphertext x) {
    return runner.run("modRaise", on -> new Bootstrap(on, plan).modRaise(cells.value(x)));
  }

  /**
   * Moves the coefficients into the slots, as real numbers. With all N/2 slots there are two
   * results: the lower half of the coefficients and the upper, each in bit-reversed order. With
   * fewer, one ciphertext holds both halves in turn, with twice the period; decryption reads that
   * as their mean.
   */
  public List<CkksCiphertext> coeffsToSlots(CkksCiphertext raised) {
    return runner.runAll(
        "coeffsToSlots", on -> new Bootstrap(on, plan).coeffsToSlots(cells.value(raised)));
  }

  /** Removes the multiples of the period from the slots of one result of {@link #coeffsToSlots}. */
  public CkksCiphertext evalMod(CkksCiphertext coefficients) {
    return runner.run("evalMod", on -> new Bootstrap(on, plan).evalMod(cells.value(coefficients)));
  }

  /** Undoes {@link #coeffsToSlots}, given what {@link #evalMod} made of each of its results. */
  public CkksCiphertext slotsToCoeffs(List<CkksCiphertext> reduced) {
    List<Value> halves = reduced.stream().map(cells::value).toList();
    return runner.run("slotsToCoeffs", on -> new Bootstrap(on, plan).slotsToCoeffs(halves));
  }
}
