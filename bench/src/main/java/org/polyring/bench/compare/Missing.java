package org.polyring.bench.compare;

/** A contestant cannot run here. The message says what it would take. */
final class Missing extends Exception {
  private static final long serialVersionUID = 1;

  Missing(String message) {
    super(message);
  }
}
