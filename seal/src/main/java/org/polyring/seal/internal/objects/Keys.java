package org.polyring.seal.internal.objects;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.RingElement;
import org.polyring.rns.SwitchingKey;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.PublicKey;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.internal.foreign.Customs;
import org.polyring.seal.internal.bytes.Source;
import org.polyring.seal.internal.objects.CiphertextFormat.Parts;

/** Between SEAL's keys and the scheme's. What is read gets a client's fingerprint. */
public record Keys(Context context, Customs<?> customs) {
  /** Either stream may be absent. */
  public EvaluationKeys read(
      @Nullable InputStream relinearization, @Nullable InputStream galois, long client)
      throws IOException {
    SortedMap<Integer, SwitchingKey> keys = new TreeMap<>();
    if (relinearization != null) {
      new KeySetFormat(context, false).read(relinearization, keys);
    }
    if (galois != null) {
      new KeySetFormat(context, true).read(galois, keys);
    }
    return customs.keys(client, keys, context.seal.errorFactor());
  }

  public void writeRelinearization(EvaluationKeys keys, OutputStream out) throws IOException {
    customs.byElement(keys, context.seal.errorFactor());
    write(Map.of(1, keys.relinearizationKey(context.keyLevel() - 1)), false, out);
  }

  public void writeGalois(EvaluationKeys keys, OutputStream out) throws IOException {
    SortedMap<Integer, SwitchingKey> all =
        customs.byElement(keys, context.seal.errorFactor()).tailMap(2);
    if (all.values().stream().anyMatch(key -> key.limbCount() < context.keyLevel())) {
      throw new IllegalArgumentException(
          "SEAL's keys serve every level, so leave atLevel out of the request");
    }
    write(all, true, out);
  }

  private void write(Map<Integer, SwitchingKey> keys, boolean galois, OutputStream out)
      throws IOException {
    new KeySetFormat(context, galois)
        .write(
            keys.keySet(),
            g -> requireNonNull(keys.get(g)).rows().stream().map(this::row).toList(),
            false,
            out);
  }

  private Parts row(List<NttPoly> polynomials) {
    return new Parts(context.toSeal(polynomials), 1, null);
  }

  public PublicKey readPublic(InputStream in, long client) throws IOException {
    Parts key = Source.read(in, expected("a public key"), members -> new CiphertextFormat(context)
        .parse(members, true));
    return customs.publicKey(client, context.fromSeal(key.polynomials()));
  }

  public void write(PublicKey key, OutputStream out) throws IOException {
    new CiphertextFormat(context).write(row(customs.polynomials(key)), out);
  }

  public SecretKey readSecret(InputStream in, long client) throws IOException {
    return customs.secretKey(client, Source.read(in, expected("a secret key"), this::parseSecret));
  }

  /** SEAL stores it as a plaintext in NTT form, whose scale means nothing. */
  private long[] parseSecret(Source in) throws IOException {
    Ring ring = context.ring(context.parseLevel(in, true));
    long count = CiphertextFormat.words(ring);
    in.word("the number of coefficients", count, count);
    in.word();
    NttPoly evaluations = in.nested(array -> {
      array.word("the number of coefficients", count, count);
      return ring.wrapEvaluations(CiphertextFormat.parseRows(array, ring));
    });
    Poly secret = evaluations.toCoefficients();
    long[] coefficients = secret.limbs(0, 1).toCenteredLongs();
    Poly lifted = ring.fromLongs(coefficients);
    boolean ternary =
        lifted.equals(secret) && Arrays.stream(coefficients).allMatch(c -> Math.abs(c) <= 1);
    List.of(evaluations, secret, lifted).forEach(RingElement::wipe);
    if (!ternary) {
      throw new IllegalArgumentException("its coefficients are not all -1, 0 or 1");
    }
    return coefficients;
  }

  private Source.Expected expected(String noun) {
    return new Source.Expected(
        noun, new CiphertextFormat(context).bytes(context.keyLevel(), 2, false));
  }
}
