package org.polyring.schemes.ckks;

import java.util.Locale;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.bootstrap.BootstrapPlan;

/** What a bootstrap promises and what it costs, known before any key is made. Immutable. */
public final class BootstrapParameters {
  private final CkksParameters parameters;
  private final BootstrapPlan plan;

  BootstrapParameters(CkksParameters parameters, BootstrapPlan plan) {
    this.parameters = parameters;
    this.plan = plan;
  }

  /**
   * The largest real or imaginary part that a slot may have. A ciphertext of a wider range is refused.
   */
  public double range() {
    return plan.range();
  }

  /**
   * The bits after the point that a bootstrap keeps, for any values in range: the root mean square
   * of the errors that it adds to the slots is at most about 2^-precisionBits.
   */
  public double precisionBits() {
    return plan.precisionBits();
  }

  /** The level of a result: the fresh one, unless the builder was given a bootstrapLevel. */
  public int level() {
    return plan.level();
  }

  /** The chance that one bootstrap meets a multiple of the lowest modulus too large to remove. */
  public double failureProbability() {
    return plan.failureProbability();
  }

  /** The lowest modulus in the units of the slots. The reduction removes multiples of this. */
  public double period() {
    return plan.period();
  }

  /** The largest multiple of the {@link #period} that the reduction removes. */
  public int overflowBound() {
    return plan.overflowBound();
  }

  /** The memory that the keys of {@link KeyRequest#bootstrapping} take. Stored, it is under half. */
  public long keyBytes() {
    return parameters.keyBytes(KeyRequest.bootstrapping());
  }

  /** About how much more memory the encoded matrices, and one bootstrap at a time, take. */
  public long workingBytes() {
    return plan.workingBytes();
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "Bootstrapping: values up to %s, with an error near 2^-%.1f; failure probability %s; %.0f MB of keys",
        range(),
        precisionBits(),
        failureProbability() == 0 ? "0" : "2^" + Math.round(Bits.of(failureProbability())),
        1e-6 * keyBytes());
  }
}
