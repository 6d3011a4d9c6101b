package org.polyring.schemes;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Set;

/**
 * One party's <b>secret</b>, with which any {@link #threshold} of a {@link Committee}'s parties can
 * decrypt. Fewer learn nothing.
 *
 * <p>Thread-safe. Closing it wipes it. It is not serializable, so that no closure carries it off.
 *
 * <p>The method is that of Mouchet, Bertrand and Hubaux (2023), in which a party's shares for
 * different sets could give its key away. So each share also carries pseudorandom pads, which
 * cancel only when the whole set has answered (Colin de Verdière, Passelègue and Stehlé, 2026).
 */
public interface ThresholdKey extends AutoCloseable {
  /** The owner's name: the fingerprint of its secret key, as in {@link Share#party}. */
  long party();

  /** The names of all the committee's parties. */
  Set<Long> parties();

  /** The fewest parties that can decrypt. */
  int threshold();

  /** Writes this key in the clear, and neither flushes nor closes the stream. */
  void writeTo(OutputStream out) throws IOException;

  /**
   * Wipes this key. A call on another thread either ends first, or throws an {@link
   * IllegalStateException}.
   */
  @Override
  void close();
}
