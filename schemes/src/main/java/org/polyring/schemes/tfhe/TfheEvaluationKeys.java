package org.polyring.schemes.tfhe;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.polyring.Poly;
import org.polyring.sampling.Sampler;

/** The public keys of the blind rotation and the key switch. Immutable and thread-safe. */
public final class TfheEvaluationKeys {
  private static final int SEED_BYTES = 32;

  final Bootstrapper bootstrapper;
  private final TfheParameters parameters;
  private final long fingerprint;

  // The stored form, which the approximate one cannot give back.
  private final byte[] seed;
  private final List<Poly> rotationBodies;
  private final Poly switchBodies;

  TfheEvaluationKeys(
      TfheParameters parameters,
      long fingerprint,
      byte[] seed,
      List<Poly> rotationBodies,
      Poly switchBodies) {
    this.parameters = parameters;
    this.fingerprint = fingerprint;
    this.seed = seed;
    this.rotationBodies = rotationBodies;
    this.switchBodies = switchBodies;
    bootstrapper =
        new Bootstrapper(parameters, Sampler.fromSeed(seed), rotationBodies, switchBodies);
  }

  static void requireHeap(TfheParameters parameters) {
    long heap = Runtime.getRuntime().maxMemory();
    if (parameters.keyBytes() > heap) {
      throw new IllegalArgumentException(
          "the evaluation keys take %d MiB, but the heap has %d; raise -Xmx"
              .formatted(parameters.keyBytes() >> 20, heap >> 20));
    }
  }

  /** The parameters that they were made under. */
  public TfheParameters parameters() {
    return parameters;
  }

  /** The fingerprint of their secret key. */
  public long fingerprint() {
    return fingerprint;
  }

  @Override
  public String toString() {
    return "evaluation keys of secret %016x under %s".formatted(fingerprint, parameters);
  }
}
