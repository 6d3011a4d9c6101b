package org.polyring.schemes.tfhe;

import org.polyring.schemes.internal.lookup.LookupKey.Decomposition;

/**
 * The published figures. Deviations are fractions of the torus. {@link TfheParameters} names the
 * sources.
 */
enum ParameterSet {
  ORIGINAL(
      /* code= */ 1,
      /* securityBits= */ 118,
      /* modulusBits= */ 32,
      /* messageBits= */ 1,
      /* failureProbability= */ 0x1p-64,
      new Lwe(630, 1, 0x1p-15, 2, 8),
      new Glwe(1, 1024, 0x1p-25, 7, 3),
      Keys.NESTED,
      /* switchesFirst= */ false),
  TFHE_GO_BINARY(
      /* code= */ 2,
      /* securityBits= */ 120,
      /* modulusBits= */ 32,
      /* messageBits= */ 1,
      /* failureProbability= */ 0x1p-64,
      new Lwe(687, 3, 2.120846893069972e-5, 3, 4),
      new Glwe(2, 512, 2.685935683878753e-8, 6, 3),
      Keys.NESTED,
      /* switchesFirst= */ false),
  TFHE_GO_UINT4(
      /* code= */ 3,
      /* securityBits= */ 123,
      /* modulusBits= */ 64,
      /* messageBits= */ 4,
      /* failureProbability= */ 0x1p-64,
      new Lwe(820, 4, 2.5167616095979554e-6, 5, 3),
      new Glwe(1, 2048, 0x1p-52, 22, 1),
      Keys.NESTED,
      /* switchesFirst= */ true),
  GATES(
      /* code= */ 4,
      /* securityBits= */ 128,
      /* modulusBits= */ 32,
      /* messageBits= */ 1,
      /* failureProbability= */ 0x1p-128,
      new Lwe(770, 1, 1.0721931696480342e-5, 3, 5),
      new Glwe(2, 1024, 9.313225746198247e-10, 10, 2),
      Keys.INDEPENDENT,
      /* switchesFirst= */ true),
  UINT4(
      /* code= */ 5,
      /* securityBits= */ 128,
      /* modulusBits= */ 64,
      /* messageBits= */ 4,
      /* failureProbability= */ 0x1p-128,
      new Lwe(866, 1, 2.046151696979124e-6, 3, 5),
      new Glwe(1, 2048, 2.845267479601915e-15, 23, 1),
      Keys.INDEPENDENT,
      /* switchesFirst= */ true);

  /** The short key, and the gadget that switches to it. */
  record Lwe(int dimension, int blockSize, double deviation, int baseBits, int levels) {
    Decomposition decomposition() {
      return new Decomposition(baseBits, levels);
    }
  }

  /** The long key, and the gadget of the blind rotation. */
  record Glwe(int rank, int degree, double deviation, int baseBits, int levels) {
    Decomposition decomposition() {
      return new Decomposition(baseBits, levels);
    }
  }

  /** How the two keys are drawn. */
  enum Keys {
    /** The short key has at most one 1 in each block, and is the beginning of the long one. */
    NESTED,
    /** Every bit of both is uniform. */
    INDEPENDENT
  }

  /** What stands for the set in the byte form. */
  final int code;

  final int securityBits;
  final int modulusBits;
  final int messageBits;
  final double failureProbability;

  @SuppressWarnings("ImmutableEnumChecker") // Records of numbers.
  final Lwe lwe;

  @SuppressWarnings("ImmutableEnumChecker")
  final Glwe glwe;

  final Keys keys;

  /** Whether ciphertexts rest under the long key, so that a bootstrap begins with the key switch. */
  final boolean switchesFirst;

  ParameterSet(
      int code,
      int securityBits,
      int modulusBits,
      int messageBits,
      double failureProbability,
      Lwe lwe,
      Glwe glwe,
      Keys keys,
      boolean switchesFirst) {
    this.code = code;
    this.securityBits = securityBits;
    this.modulusBits = modulusBits;
    this.messageBits = messageBits;
    this.failureProbability = failureProbability;
    this.lwe = lwe;
    this.glwe = glwe;
    this.keys = keys;
    this.switchesFirst = switchesFirst;
  }

  /** How many of a short key's n bits are the first bits of the long key too. */
  int sharedBits(int n) {
    return keys == Keys.NESTED ? n : 0;
  }

  /** Whether the modulus switch is centred, which suits a key whose bits have the mean 1/2. */
  boolean centresModulusSwitch() {
    return keys == Keys.INDEPENDENT;
  }
}
