package org.polyring.schemes.internal.bootstrap;

import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.rules.Ladder;

/**
 * The bootstrap that a caller has asked the builder for.
 *
 * @param range the largest real or imaginary part of a slot
 * @param level that of a result, if the bootstrap shares the levels above it with the program; else
 *     {@link #FRESH}
 */
public record Wish(double range, int level) {
  /** Results are at the fresh level, and all of the bootstrap's primes lie above that. */
  public static final int FRESH = -1;

  public boolean sharesLevels() {
    return level != FRESH;
  }

  int outputLevel(Ladder ladder) {
    return sharesLevels()
        ? Checks.range("bootstrapLevel", level, ladder.lowestLevel(), ladder.freshLevel())
        : ladder.freshLevel();
  }
}
