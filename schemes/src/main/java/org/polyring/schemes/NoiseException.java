package org.polyring.schemes;

/** Thrown by a step whose result might not decrypt. The message names the parameter to raise. */
public final class NoiseException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  /** Makes an exception with the given message. */
  public NoiseException(String message) {
    super(message);
  }
}
