package org.polyring.circuits.internal.lower;

import java.io.Serial;
import java.util.Locale;

/** A step cannot be made precise enough under the noise that was tried. Less noise may do. */
public final class Unmet extends RuntimeException {
  @Serial
  private static final long serialVersionUID = 1;

  /** The message gives the reason and the remedy. */
  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
  public Unmet(String format, Object... arguments) {
    super(String.format(Locale.ROOT, format, arguments), null, false, false);
  }

  public String reason() {
    return String.valueOf(getMessage());
  }
}
