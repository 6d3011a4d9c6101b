package org.polyring.schemes;

import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.Serial;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.polyring.ByteFormat;
import org.polyring.NttPoly;
import org.polyring.schemes.internal.Header;

/** The key with which anyone may encrypt. Immutable and thread-safe. */
@SuppressWarnings("serial") // No field is written: SerialForm stands in.
public final class PublicKey implements Serializable {
  @Serial
  private static final long serialVersionUID = 1;

  private final RlweParameters parameters;
  private final long fingerprint;
  private final byte[] seed;
  private final List<NttPoly> polynomials;

  /** The key (b, a), where a is the mask of the seed and b + a·s is small. */
  PublicKey(RlweParameters parameters, long fingerprint, byte[] seed, NttPoly body) {
    this.parameters = parameters;
    this.fingerprint = fingerprint;
    this.seed = seed;
    this.polynomials = List.of(body, Encryption.mask(seed, body.ring()));
  }

  /** The parameters. */
  public RlweParameters parameters() {
    return parameters;
  }

  /** The fingerprint of the secret key. */
  public long fingerprint() {
    return fingerprint;
  }

  List<NttPoly> polynomials() {
    return polynomials;
  }

  /** Writes this key, and neither flushes nor closes the stream. */
  public void writeTo(OutputStream out) throws IOException {
    Header.write(
        out,
        Header.Kind.PUBLIC_KEY,
        fields -> fields.putLong(parameters.fingerprint()).putLong(fingerprint).put(seed));
    ByteFormat.write(polynomials.get(0), out);
  }

  static PublicKey read(InputStream in, RlweParameters parameters) throws IOException {
    Map.Entry<Long, byte[]> header = Header.read(in, Header.Kind.PUBLIC_KEY, fields -> {
      parameters.requireOwn("the public key", fields);
      return Map.entry(fields.getLong(), Encryption.readSeed(fields));
    });
    NttPoly body = ByteFormat.readNttPoly(in, parameters.encryption.get().publicKeyRing());
    return new PublicKey(parameters, header.getKey(), header.getValue(), body);
  }

  @Serial
  private Object writeReplace() {
    return new SerialForm(parameters, this);
  }

  @Serial
  private void readObject(ObjectInputStream in) throws InvalidObjectException {
    throw SerialForm.bypassed();
  }

  @Override
  public String toString() {
    return "public key of %016x under %s".formatted(fingerprint, parameters);
  }
}
