package org.polyring.schemes.tfhe;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.polyring.ByteFormat;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.internal.SerialForms;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.Fingerprints;
import org.polyring.schemes.internal.Header;
import org.polyring.schemes.internal.lookup.ModulusSwitch;

/**
 * A ciphertext or integer in the form to send to the key's owner, about a tenth of its size. It is
 * under the short key, and rounded to as few bits as keep the failure probability. It can only be
 * decrypted. Get one from {@link TfheEvaluator#compact(TfheInteger)}. Immutable and thread-safe.
 */
public final class TfheResult implements Serializable {
  private static final long serialVersionUID = 1;

  /** Rounding to so many bits adds far less noise than anything else. */
  private static final int MAX_WORD_BITS = 24;

  private final transient TfheParameters parameters;
  private final transient Fields fields;

  /** The n words of a mask and the body, for each ciphertext in turn. */
  private final transient Poly words;

  private record Fields(long fingerprint, Layout layout, int wordBits) {
    Ring ring(TfheParameters parameters) {
      return Ring.negacyclic(layout.length() * (parameters.lweDimension() + 1), 1L << wordBits);
    }
  }

  private TfheResult(TfheParameters parameters, Fields fields, Poly words) {
    this.parameters = parameters;
    this.fields = fields;
    this.words = words;
  }

  static TfheResult of(TfheEvaluationKeys keys, Layout layout, List<TfheCiphertext> parts) {
    TfheParameters parameters = keys.parameters();
    double variance = parts.stream().mapToDouble(x -> x.noise.variance()).max().orElseThrow();
    var fields = new Fields(keys.fingerprint(), layout, wordBits(parameters, variance));
    var rounding = new ModulusSwitch(parameters.torus, fields.wordBits, /* centred= */ true);
    long[] words = keys.processor.underShortKey(parts.stream().map(x -> x.words).toList()).stream()
        .map(rounding::apply)
        .flatMapToLong(Arrays::stream)
        .toArray();
    return new TfheResult(parameters, fields, fields.ring(parameters).fromLongs(words));
  }

  private static int wordBits(TfheParameters parameters, double variance) {
    NoiseFormula noise = parameters.noise;
    return IntStream.rangeClosed(fewestWordBits(parameters), MAX_WORD_BITS)
        .filter(bits -> noise.survives(variance + noise.compaction(bits), parameters.margin()))
        .findFirst()
        .orElseThrow(
            () -> new NoiseException("the value is too noisy to compact; bootstrap it first"));
  }

  /** Half a step must be a whole number, for the centred switch to add no error of the body's. */
  private static int fewestWordBits(TfheParameters parameters) {
    return Integer.numberOfTrailingZeros(4 * parameters.messageModulus());
  }

  /** The parameters that it was made under. */
  public TfheParameters parameters() {
    return parameters;
  }

  /** The fingerprint of its secret key. */
  public long fingerprint() {
    return fields.fingerprint;
  }

  BigInteger decrypt(TfheSecretKey key) {
    long[] phases = phases(key);
    Layout layout = fields.layout;
    return layout.value(IntStream.range(0, phases.length)
        .map(i -> parameters.decode(phases[i], layout.smallest(), layout.largest(i)))
        .toArray());
  }

  /** Modulo q again. */
  long[] phases(TfheSecretKey key) {
    key.parameters().require("the result", parameters.fingerprint());
    Fingerprints.require("the result belongs to the secret key", fingerprint(), key.fingerprint());
    int n = parameters.lweDimension(), dropped = parameters.set.modulusBits - wordBits();
    try (Secret secret = key.borrow()) {
      return IntStream.range(0, fields.layout.length())
          .mapToObj(i -> Arrays.copyOfRange(words.array(0), i * (n + 1), (i + 1) * (n + 1)))
          .mapToLong(one -> (one[n] + Secret.dot(secret.shortKey, one)) << dropped)
          .toArray();
    }
  }

  int wordBits() {
    return fields.wordBits;
  }

  /** Writes it, and leaves the stream open. */
  public void writeTo(OutputStream out) throws IOException {
    Header.write(
        out, Header.Kind.TFHE_RESULT, this::putFields, records -> ByteFormat.write(words, records));
  }

  private void putFields(ByteBuffer header) {
    header.putLong(parameters.fingerprint()).putLong(fingerprint());
    fields.layout.put(header);
    header.putInt(wordBits());
  }

  static TfheResult read(InputStream in, TfheParameters parameters) throws IOException {
    return Header.read(
        in,
        Header.Kind.TFHE_RESULT,
        (header, version) -> getFields(header, parameters),
        (fields, records) -> new TfheResult(
            parameters, fields, ByteFormat.readPoly(records, fields.ring(parameters))));
  }

  private static Fields getFields(ByteBuffer header, TfheParameters parameters) {
    parameters.require("the stored result", header.getLong());
    return new Fields(
        header.getLong(),
        Layout.get(header, parameters),
        Checks.range(
            "the size of a stored word",
            header.getInt(),
            fewestWordBits(parameters),
            MAX_WORD_BITS));
  }

  private Object writeReplace() {
    return new SerialForm(parameters, this);
  }

  private void readObject(@SuppressWarnings("unused") ObjectInputStream in) throws IOException {
    throw SerialForms.bypassed();
  }

  @Override
  public String toString() {
    return "a compact result, %s, under %s".formatted(fields.layout, parameters);
  }
}
