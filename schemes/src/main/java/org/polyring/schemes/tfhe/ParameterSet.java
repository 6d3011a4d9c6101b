package org.polyring.schemes.tfhe;

/**
 * The published figures, as TFHE-go 0.6.1 lists them in {@code tfhe/params_list.go}. Deviations are
 * fractions of the torus.
 */
enum ParameterSet {
  ORIGINAL(1, 32, 1, new Lwe(630, 1, 0x1p-15, 2, 8), new Glwe(1, 1024, 0x1p-25, 7, 3), false),
  GATES(
      2,
      32,
      1,
      new Lwe(687, 3, 2.120846893069972e-5, 3, 4),
      new Glwe(2, 512, 2.685935683878753e-8, 6, 3),
      false),
  UINT4(
      3,
      64,
      4,
      new Lwe(820, 4, 2.5167616095979554e-6, 5, 3),
      new Glwe(1, 2048, 0x1p-52, 22, 1),
      true);

  /** The short key, and the gadget that switches to it. */
  record Lwe(int dimension, int blockSize, double deviation, int baseBits, int levels) {}

  /** The long key, and the gadget of the blind rotation. */
  record Glwe(int rank, int degree, double deviation, int baseBits, int levels) {}

  /** What stands for the set in the byte form. */
  final int code;

  final int modulusBits;
  final int messageBits;

  @SuppressWarnings("ImmutableEnumChecker") // Records of numbers.
  final Lwe lwe;

  @SuppressWarnings("ImmutableEnumChecker")
  final Glwe glwe;

  /** Whether ciphertexts rest under the long key, so that a bootstrap begins with the key switch. */
  final boolean switchesFirst;

  ParameterSet(
      int code, int modulusBits, int messageBits, Lwe lwe, Glwe glwe, boolean switchesFirst) {
    this.code = code;
    this.modulusBits = modulusBits;
    this.messageBits = messageBits;
    this.lwe = lwe;
    this.glwe = glwe;
    this.switchesFirst = switchesFirst;
  }
}
