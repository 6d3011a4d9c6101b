package org.polyring.seal.internal.objects;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.util.List;
import java.util.Set;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.internal.foreign.Customs;
import org.polyring.seal.internal.bytes.Seed;
import org.polyring.seal.internal.objects.CiphertextFormat.Parts;

/** Makes and writes new keys of a secret, whose masks come from SEAL's seeds. */
public record SeededKeys(Context context, Customs<?> customs, SecretKey secret) {
  /** Refuses a secret that is closed or of other parameters, before anything is written. */
  public SeededKeys {
    customs.withSecret(secret, context.ring(0), NttPoly::ring);
  }

  public void writePublic(OutputStream out) throws IOException {
    new CiphertextFormat(context)
        .write(customs.withSecret(secret, ring(), s -> row(s, s, BigInteger.ZERO)), out);
  }

  public void writeRelinearization(OutputStream out) throws IOException {
    new KeySetFormat(context, false).write(Set.of(1), this::rows, true, out);
  }

  public void writeGalois(KeyRequest request, OutputStream out) throws IOException {
    Set<Integer> elements = request.levels(context.parameters).tailMap(2).keySet();
    new KeySetFormat(context, true).write(elements, this::rows, true, out);
  }

  /** The key from s(X^g) to s, or for g = 1 from s². */
  private List<Parts> rows(int g) {
    return customs.withSecret(secret, ring(), s -> {
      NttPoly from = g == 1 ? s.multiply(s) : s.automorphism(g);
      List<Parts> rows = context.keySwitch().gadget().stream()
          .map(weight -> row(s, from, weight))
          .toList();
      from.wipe();
      return rows;
    });
  }

  /** (weight·from + e - a·s, a), where BGV has t·e for e. */
  private Parts row(NttPoly s, NttPoly from, BigInteger weight) {
    Seed seed = Seed.draw(context.settings.shake());
    NttPoly mask = new CiphertextFormat(context).mask(seed, context.keyLevel());
    NttPoly body = Customs.error(ring());
    body.multiply(context.seal.errorFactor(), body);
    from.multiplyAdd(weight, body, body);
    return new Parts(List.of(mask.multiplySubtract(s, body, body), mask), 1, seed);
  }

  private Ring ring() {
    return context.ring(context.keyLevel());
  }
}
