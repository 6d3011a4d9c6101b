package org.polyring.circuits.internal.format;

/** What a stream holds. Stored objects start with the magic, so that never changes. */
public enum Kind {
  /** PLYC. */
  CIRCUIT(0x504c5943, "a circuit"),
  /** PLYI. */
  INPUTS(0x504c5949, "a circuit's inputs"),
  /** PLYO. */
  RESULTS(0x504c594f, "a circuit's results");

  static final int VERSION = 1;

  final int magic;
  final String noun;

  Kind(int magic, String noun) {
    this.magic = magic;
    this.noun = noun;
  }
}
