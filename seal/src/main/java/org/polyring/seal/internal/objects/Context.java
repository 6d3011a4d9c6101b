package org.polyring.seal.internal.objects;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.rns.KeySwitch;
import org.polyring.schemes.RlweParameters;
import org.polyring.seal.internal.bytes.Sink;
import org.polyring.seal.internal.bytes.Source;

/** SEAL's parameters beside the scheme's: the ring and the parms_id of each level. Immutable. */
public final class Context {
  final EncryptionParameters seal;
  final Settings settings;
  final RlweParameters parameters;

  /** By level. The last is that of keys. */
  private final List<byte[]> ids;

  public Context(Admission admission, RlweParameters parameters) {
    this.seal = admission.seal();
    this.settings = admission.settings();
    this.parameters = parameters;
    this.ids = IntStream.rangeClosed(1, seal.primes().length).mapToObj(seal::id).toList();
  }

  /** The level above that of fresh ciphertexts, which has the last prime too. */
  int keyLevel() {
    return ids.size() - 1;
  }

  KeySwitch keySwitch() {
    return parameters.chain().keySwitch(keyLevel());
  }

  Ring ring(int level) {
    return level == keyLevel() ? keySwitch().extendedRing() : parameters.ring(level);
  }

  /** The level that the next parms_id names, which must be a key's or else must not. */
  int parseLevel(Source in, boolean ofKey) throws IOException {
    byte[] id = in.bytes(EncryptionParameters.ID_BYTES);
    int level = IntStream.range(0, ids.size())
        .filter(each -> Arrays.equals(ids.get(each), id))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException(
            "it belongs to other parameters, or is another kind of object"));
    if (ofKey != (level == keyLevel())) {
      throw new IllegalArgumentException(ofKey ? "it is a ciphertext" : "it is a key");
    }
    return level;
  }

  void writeLevel(int level, Sink out) throws IOException {
    out.bytes(ids.get(level));
  }

  /** Takes over SEAL's polynomials. In BGV, the schemes keep them divided by t. */
  List<NttPoly> fromSeal(List<NttPoly> polynomials) {
    if (seal.errorFactor() != 1) {
      BigInteger inverse =
          BigInteger.valueOf(seal.t()).modInverse(polynomials.get(0).ring().modulus());
      polynomials.forEach(each -> each.multiply(inverse, each));
    }
    return polynomials;
  }

  /** The inverse of {@link #fromSeal}, which leaves the polynomials as they are. */
  List<NttPoly> toSeal(List<NttPoly> polynomials) {
    return seal.errorFactor() == 1
        ? polynomials
        : polynomials.stream().map(each -> each.multiply(seal.t())).toList();
  }

  /** Writes one object in the client's version. */
  void write(OutputStream out, long length, Sink.Members members) throws IOException {
    Sink.write(out, seal.minor(), settings.compression(), length, members);
  }

  public void writeParameters(OutputStream out) throws IOException {
    write(out, seal.bytes(), seal::writeTo);
  }
}
