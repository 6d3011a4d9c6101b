package org.polyring.schemes.internal.keys;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.polyring.ByteFormat;
import org.polyring.NttPoly;
import org.polyring.schemes.PublicKey;
import org.polyring.schemes.RlweParameters;
import org.polyring.schemes.internal.Header;

/** The key (b, a), where a is the mask of a seed and b + a·s is small. */
@SuppressWarnings("serial") // No field is written.
public final class RlwePublicKey extends Storable implements PublicKey {
  private final RlweParameters parameters;
  private final long fingerprint;
  private final byte[] seed;
  private final List<NttPoly> polynomials;

  public RlwePublicKey(RlweParameters parameters, long fingerprint, byte[] seed, NttPoly body) {
    this.parameters = parameters;
    this.fingerprint = fingerprint;
    this.seed = seed;
    this.polynomials = List.of(body, Encryption.mask(seed, body.ring()));
  }

  @Override
  public RlweParameters parameters() {
    return parameters;
  }

  @Override
  public long fingerprint() {
    return fingerprint;
  }

  public List<NttPoly> polynomials() {
    return polynomials;
  }

  @Override
  public void writeTo(OutputStream out) throws IOException {
    Header.write(
        out,
        Header.Kind.PUBLIC_KEY,
        fields -> fields.putLong(parameters.fingerprint()).putLong(fingerprint).put(seed),
        records -> ByteFormat.write(polynomials.get(0), records));
  }

  public static RlwePublicKey read(InputStream in, KeySpace space) throws IOException {
    Header.Parser<Map.Entry<Long, byte[]>> nameAndSeed = (fields, version) -> {
      space.requireOwn("the public key", fields);
      return Map.entry(fields.getLong(), Encryption.readSeed(fields));
    };
    return Header.read(in, Header.Kind.PUBLIC_KEY, nameAndSeed, (header, records) -> {
      NttPoly body = ByteFormat.readNttPoly(records, space.encryption.publicKeyRing());
      return new RlwePublicKey(space.parameters, header.getKey(), header.getValue(), body);
    });
  }

  @Override
  public String toString() {
    return "public key of %016x under %s".formatted(fingerprint, parameters);
  }
}
