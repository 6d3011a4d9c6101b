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

/** The key (b, a), where b + a·s is small. Unless another library made it, a is the mask of a seed. */
@SuppressWarnings("serial") // No field is written.
public final class RlwePublicKey extends Storable implements PublicKey {
  private final RlweParameters parameters;
  private final long fingerprint;

  /** Empty if a has none. */
  private final byte[] seed;

  private final List<NttPoly> polynomials;

  public RlwePublicKey(RlweParameters parameters, long fingerprint, byte[] seed, NttPoly body) {
    this(parameters, fingerprint, seed, List.of(body, Encryption.mask(seed, body.ring())));
  }

  /** Takes over b and a. */
  public RlwePublicKey(RlweParameters parameters, long fingerprint, List<NttPoly> polynomials) {
    this(parameters, fingerprint, new byte[0], polynomials);
  }

  private RlwePublicKey(
      RlweParameters parameters, long fingerprint, byte[] seed, List<NttPoly> polynomials) {
    this.parameters = parameters;
    this.fingerprint = fingerprint;
    this.seed = seed;
    this.polynomials = polynomials;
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
        records -> {
          for (NttPoly polynomial : polynomials.subList(0, seed.length == 0 ? 2 : 1)) {
            ByteFormat.write(polynomial, records);
          }
        });
  }

  public static RlwePublicKey read(InputStream in, KeySpace space) throws IOException {
    Header.Parser<Map.Entry<Long, byte[]>> nameAndSeed = (fields, version) -> {
      space.requireOwn("the public key", fields);
      long name = fields.getLong();
      boolean seeded = fields.hasRemaining() || !space.chain.followsSeal();
      return Map.entry(name, seeded ? Encryption.readSeed(fields) : new byte[0]);
    };
    return Header.read(in, Header.Kind.PUBLIC_KEY, nameAndSeed, (header, records) -> {
      NttPoly body = ByteFormat.readNttPoly(records, space.encryption.publicKeyRing());
      return header.getValue().length > 0
          ? new RlwePublicKey(space.parameters, header.getKey(), header.getValue(), body)
          : new RlwePublicKey(
              space.parameters,
              header.getKey(),
              List.of(body, ByteFormat.readNttPoly(records, body.ring())));
    });
  }

  @Override
  public String toString() {
    return "public key of %016x under %s".formatted(fingerprint, parameters);
  }
}
