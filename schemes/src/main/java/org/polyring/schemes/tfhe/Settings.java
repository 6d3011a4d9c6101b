package org.polyring.schemes.tfhe;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.polyring.schemes.internal.Fingerprints;

/** What a user chooses of {@link TfheParameters}, and so what is stored of them. Unchecked. */
record Settings(
    ParameterSet set, int lweDimension, int degree, int messageBits, double failureProbability) {
  static final int MAX_MESSAGE_BITS = 4;
  private static final int BYTES = 4 * Integer.BYTES + Double.BYTES;

  static Settings published(ParameterSet set) {
    return new Settings(
        set, set.lwe.dimension(), set.glwe.degree(), set.messageBits, set.failureProbability);
  }

  Settings withSizes(int n, int ringDegree) {
    return new Settings(set, n, ringDegree, messageBits, failureProbability);
  }

  Settings withMessageBits(int bits) {
    return new Settings(set, lweDimension, degree, bits, failureProbability);
  }

  Settings withFailureProbability(double probability) {
    return new Settings(set, lweDimension, degree, messageBits, probability);
  }

  boolean hasPublishedSizes() {
    return lweDimension == set.lwe.dimension() && degree == set.glwe.degree();
  }

  ByteBuffer put(ByteBuffer fields) {
    return fields
        .putInt(set.code)
        .putInt(lweDimension)
        .putInt(degree)
        .putInt(messageBits)
        .putDouble(failureProbability);
  }

  static Settings get(ByteBuffer fields) {
    int code = fields.getInt();
    ParameterSet set = Arrays.stream(ParameterSet.values())
        .filter(known -> known.code == code)
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException(
            "TFHE parameter set " + code + " is unknown; a later release may read it"));
    return new Settings(set, fields.getInt(), fields.getInt(), fields.getInt(), fields.getDouble());
  }

  long fingerprint() {
    return Fingerprints.of(put(ByteBuffer.allocate(BYTES)).array());
  }

  /** Looks for a fingerprint among all sets, each as published and with the choices made here. */
  Optional<Settings> relativeWith(long fingerprint) {
    List<Settings> relatives = new ArrayList<>();
    for (ParameterSet other : ParameterSet.values()) {
      for (int bits = 1; bits <= MAX_MESSAGE_BITS; bits++) {
        for (double failure : new double[] {other.failureProbability, failureProbability}) {
          Settings relative =
              published(other).withMessageBits(bits).withFailureProbability(failure);
          relatives.add(relative);
          relatives.add(relative.withSizes(lweDimension, degree));
        }
      }
    }
    return relatives.stream()
        .filter(relative -> relative.fingerprint() == fingerprint)
        .findFirst();
  }

  /** The Java that gives these. Each call is checked, so those that make room for noise come first. */
  String asJava() {
    String bits = ".withMessageBits(" + messageBits + ")";
    String failure = ".withFailureProbability("
        + Double.toHexString(failureProbability).replace(".0p", "p") + ")";
    String sizes = ".withInsecureSizes(" + lweDimension + ", " + degree + ")";
    return "TfheParameters." + set
        + (messageBits < set.messageBits ? bits : "")
        + (failureProbability > set.failureProbability ? failure : "")
        + (hasPublishedSizes() ? "" : sizes)
        + (messageBits > set.messageBits ? bits : "")
        + (failureProbability < set.failureProbability ? failure : "");
  }
}
