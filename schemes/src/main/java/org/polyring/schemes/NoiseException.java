package org.polyring.schemes;

import java.io.Serial;
import org.jspecify.annotations.Nullable;

/** Thrown by a step whose result might not decrypt. The message says why, and what to change. */
public final class NoiseException extends IllegalStateException {
  @Serial
  private static final long serialVersionUID = 1;

  /** Streams of earlier releases have none. */
  private final @Nullable String reason;

  /** Makes an exception whose message has no remedy apart from its reason. */
  public NoiseException(String reason) {
    super(reason);
    this.reason = reason;
  }

  /** Makes an exception whose message is the reason, and then the remedy. */
  public NoiseException(String reason, String remedy) {
    super(reason + "; " + remedy);
    this.reason = reason;
  }

  /** The message without its remedy, for a caller whose users have other settings. */
  public String reason() {
    return reason == null ? String.valueOf(getMessage()) : reason;
  }
}
