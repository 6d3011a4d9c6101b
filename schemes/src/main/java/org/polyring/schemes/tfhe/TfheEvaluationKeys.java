package org.polyring.schemes.tfhe;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.polyring.ByteFormat;
import org.polyring.Poly;
import org.polyring.internal.SerialForms;
import org.polyring.schemes.internal.Header;
import org.polyring.schemes.internal.Heap;
import org.polyring.schemes.internal.lookup.LookupKey;
import org.polyring.schemes.internal.lookup.ProcessorEngine;

/** The public keys of the blind rotation and the key switch. Immutable and thread-safe. */
public final class TfheEvaluationKeys implements Serializable {
  private static final long serialVersionUID = 1;

  final transient LookupKey lookupKey;
  final transient ProcessorEngine processor;
  private final transient TfheParameters parameters;
  private final transient long fingerprint;

  // The stored form, which the approximate one cannot give back.
  private final transient byte[] seed;
  private final transient List<Poly> rotationBodies;
  private final transient Poly switchBodies;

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
    lookupKey = KeyExpansion.expand(parameters, seed, rotationBodies, switchBodies);
    processor = ProcessorEngine.of(lookupKey);
  }

  static void requireHeap(TfheParameters parameters) {
    Heap.requireRoom("the evaluation keys", parameters.keyBytes(), "take a set with smaller keys");
  }

  /** The parameters that they were made under. */
  public TfheParameters parameters() {
    return parameters;
  }

  /** The fingerprint of their secret key. */
  public long fingerprint() {
    return fingerprint;
  }

  /** Writes the bodies and the seed of the masks, and leaves the stream open. */
  public void writeTo(OutputStream out) throws IOException {
    Header.write(
        out,
        Header.Kind.TFHE_EVALUATION_KEYS,
        fields -> new KeyFields(fingerprint, seed).put(fields, parameters),
        this::writeBodies);
  }

  private void writeBodies(OutputStream out) throws IOException {
    for (Poly body : rotationBodies) {
      ByteFormat.write(body, out);
    }
    ByteFormat.write(switchBodies, out);
  }

  static TfheEvaluationKeys read(InputStream in, TfheParameters parameters) throws IOException {
    return Header.read(
        in,
        Header.Kind.TFHE_EVALUATION_KEYS,
        (fields, version) -> KeyFields.get(fields, parameters, "the stored key set"),
        (fields, records) -> readBodies(records, parameters, fields));
  }

  private static TfheEvaluationKeys readBodies(
      InputStream in, TfheParameters parameters, KeyFields fields) throws IOException {
    requireHeap(parameters);
    List<Poly> rotationBodies = new ArrayList<>();
    while (rotationBodies.size() < parameters.rotationRows()) {
      rotationBodies.add(ByteFormat.readPoly(in, parameters.ring));
    }
    Poly switchBodies = ByteFormat.readPoly(in, parameters.vectors(parameters.switchRows()));
    return new TfheEvaluationKeys(
        parameters, fields.fingerprint(), fields.seed(), rotationBodies, switchBodies);
  }

  private Object writeReplace() {
    return new SerialForm(parameters, this);
  }

  private void readObject(@SuppressWarnings("unused") ObjectInputStream in) throws IOException {
    throw SerialForms.bypassed();
  }

  @Override
  public String toString() {
    return "evaluation keys of secret %016x under %s".formatted(fingerprint, parameters);
  }
}
