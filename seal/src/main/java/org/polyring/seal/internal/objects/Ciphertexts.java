package org.polyring.seal.internal.objects;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.polyring.NttPoly;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.Range;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.internal.foreign.Customs;
import org.polyring.seal.internal.bytes.Seed;
import org.polyring.seal.internal.bytes.Source;
import org.polyring.seal.internal.objects.CiphertextFormat.Parts;

/** Between SEAL's ciphertexts and the scheme's. Immutable. */
public final class Ciphertexts<C extends Ciphertext> {
  /**
   * What the server states of a ciphertext.
   *
   * @param noise absent for a fresh one
   */
  public record Claim(
      long client, int length, Range range, @Nullable NoiseEstimate noise) {}

  private final Context context;
  private final Customs<C> customs;
  private final CiphertextFormat format;

  public Ciphertexts(Context context, Customs<C> customs) {
    this.context = context;
    this.customs = customs;
    this.format = new CiphertextFormat(context);
  }

  public C read(InputStream in, Claim claim) throws IOException {
    long most = format.bytes(context.keyLevel() - 1, CiphertextFormat.MAX_SIZE, false);
    return Source.read(
        in,
        new Source.Expected("a ciphertext", most),
        members -> labelled(format.parse(members, false), claim));
  }

  private C labelled(Parts parts, Claim claim) {
    if (claim.noise == null && parts.polynomials().size() > 2) {
      throw new IllegalArgumentException(
          "it has %d polynomials, so it is not fresh; state its noise"
              .formatted(parts.polynomials().size()));
    }
    NoiseEstimate noise = claim.noise == null ? freshNoise() : claim.noise;
    var label = new Customs.Label(claim.client, parts.scale(), claim.length, claim.range, noise);
    try {
      return customs.ciphertext(context.fromSeal(parts.polynomials()), label);
    } catch (NoiseException e) {
      throw new IllegalArgumentException(e.reason(), e);
    }
  }

  /** SEAL ends an encryption by dividing by the last prime. In BGV that division rounds down. */
  private NoiseEstimate freshNoise() {
    NoiseEstimate rounded = customs.freshNoise();
    return context.seal.kind() == Kind.BGV
        ? rounded.plusIndependent(customs.flooringNoise())
        : rounded;
  }

  public void write(C ciphertext, OutputStream out) throws IOException {
    C result = customs.cleared(ciphertext);
    format.write(new Parts(context.toSeal(customs.polynomials(result)), result.scale(), null), out);
  }

  /**
   * Writes a ciphertext under the mask of a new seed. The error stays the same, so whoever saw both forms
   * would learn the secret: the ciphertext must be new, and serve nothing else.
   */
  public void writeSeeded(C fresh, SecretKey key, OutputStream out) throws IOException {
    List<NttPoly> c = context.toSeal(customs.polynomials(fresh));
    Seed seed = Seed.draw(context.settings.shake());
    NttPoly mask = format.mask(seed, fresh.level());
    NttPoly body =
        customs.withSecret(key, mask.ring(), s -> c.get(1).subtract(mask).multiplyAdd(s, c.get(0)));
    format.write(new Parts(List.of(body, mask), fresh.scale(), seed), out);
  }
}
