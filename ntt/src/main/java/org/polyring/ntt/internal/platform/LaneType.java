package org.polyring.ntt.internal.platform;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the lanes of a vector hold while they compute modulo q. */
public enum LaneType {
  DOUBLE(50),
  LONG(61);

  /** The widest modulus, as the bit length of q - 1. */
  public final int maxBits;

  LaneType(int maxBits) {
    this.maxBits = maxBits;
  }

  /**
   * The lanes that suit a modulus, or null if only scalar code does.
   *
   * @throws IllegalStateException if the backend that was asked for cannot be had
   */
  public static @Nullable LaneType of(long q) {
    Mode.requireKnown();
    if (Mode.FORCED && Backend.OBSTACLE != null) {
      throw new IllegalStateException(
          "-Dpolyring.backend=vector cannot be met: " + Backend.OBSTACLE);
    }
    return q <= 1L << DOUBLE.maxBits ? DOUBLE : q <= 1L << LONG.maxBits ? LONG : null;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT) + " lanes";
  }
}
