package org.polyring.seal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.SecureRandom;
import org.polyring.Parameters;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.PublicKey;
import org.polyring.schemes.Range;
import org.polyring.schemes.Scheme;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.internal.foreign.Customs;
import org.polyring.seal.internal.bytes.Source;
import org.polyring.seal.internal.objects.Admission;
import org.polyring.seal.internal.objects.Ciphertexts;
import org.polyring.seal.internal.objects.Ciphertexts.Claim;
import org.polyring.seal.internal.objects.Context;
import org.polyring.seal.internal.objects.EncryptionParameters;
import org.polyring.seal.internal.objects.Keys;
import org.polyring.seal.internal.objects.Kind;
import org.polyring.seal.internal.objects.SeededKeys;

/**
 * Reads and writes SEAL 4's objects under one set of its parameters. Immutable and thread-safe.
 *
 * <p>Each reader takes exactly one object from its stream, whether plain, compressed or seeded. It refuses
 * bytes that are truncated, oversized, out of range or of other parameters with an {@link
 * IllegalArgumentException}. Each writer flushes its stream, and no method closes one.
 *
 * @param <C> the ciphertexts
 */
public abstract sealed class SealScheme<C extends Ciphertext> permits SealCkks, SealBfv, SealBgv {
  private static final SecureRandom NAMES = new SecureRandom();

  final Context context;
  private final Customs<C> customs;
  private final Ciphertexts<C> ciphertexts;
  private final Keys keys;
  private final long client;

  SealScheme(Scheme<C, ?> scheme, Context context, long client) {
    if (client == 0) {
      throw new IllegalArgumentException(
          "the fingerprint 0 stands for no key, and would mix with every client's objects; name the client by another number");
    }
    this.context = context;
    this.customs = new Customs<>(scheme);
    this.ciphertexts = new Ciphertexts<>(context, customs);
    this.keys = new Keys(context, customs);
    this.client = client;
  }

  static Admission read(InputStream in, Kind kind, SealOptions options) throws IOException {
    return new Admission(
        Source.read(
            in,
            EncryptionParameters.EXPECTED,
            members -> EncryptionParameters.parse(members, kind)),
        options.settings);
  }

  static Admission choose(Kind kind, int degree, int[] primeBits, long t, SealOptions options) {
    long[] primes = Parameters.modulusChain(degree, primeBits);
    return new Admission(
        new EncryptionParameters(kind, degree, primes, t, EncryptionParameters.USUAL_MINOR),
        options.settings);
  }

  static long newClient() {
    return NAMES.nextLong();
  }

  /** The scheme under these parameters. Its slots and rotations are SEAL's. */
  public abstract Scheme<C, ?> scheme();

  /**
   * The same, but what it reads belongs to the secret key with this fingerprint, which may be any number
   * but 0 that names a client. SEAL's bytes name no key, so each call that makes parameters draws a
   * fingerprint. Objects with different ones do not mix.
   */
  public abstract SealScheme<C> forClient(long fingerprint);

  /**
   * Reads a fresh ciphertext that uses all its slots. You vouch that each holds zero, as SEAL's padding
   * does, or a real value in this range.
   */
  public final C readCiphertext(InputStream in, double low, double high) throws IOException {
    var range = new Range(low, high);
    int slots = scheme().parameters().slotCount();
    return readCiphertext(in, slots, Math.min(0, range.low()), Math.max(0, range.high()));
  }

  /** Reads a fresh ciphertext. You vouch for so many values in this range, and for zero in the other slots. */
  public final C readCiphertext(InputStream in, int length, double low, double high)
      throws IOException {
    return ciphertexts.read(in, new Claim(client, length, new Range(low, high), null));
  }

  /** The same for a ciphertext that has been computed on. You also vouch for its {@link Ciphertext#noise}. */
  public final C readCiphertext(
      InputStream in, int length, double low, double high, NoiseEstimate noise) throws IOException {
    return ciphertexts.read(
        in, new Claim(client, length, new Range(low, high), requireNonNull(noise, "noise")));
  }

  /** Reads relinearization keys, and then Galois keys. Both may come from one stream. */
  public final EvaluationKeys readKeys(InputStream relinearization, InputStream galois)
      throws IOException {
    return keys.read(
        requireNonNull(relinearization, "relinearization"),
        requireNonNull(galois, "galois"),
        client);
  }

  /** Reads the keys of a program that multiplies, and does not rotate. */
  public final EvaluationKeys readRelinearizationKeys(InputStream in) throws IOException {
    return keys.read(requireNonNull(in, "in"), null, client);
  }

  /** Reads the keys of a program that rotates, and multiplies no two ciphertexts. */
  public final EvaluationKeys readGaloisKeys(InputStream in) throws IOException {
    return keys.read(null, requireNonNull(in, "in"), client);
  }

  /** Reads a public key. */
  public final PublicKey readPublicKey(InputStream in) throws IOException {
    return keys.readPublic(in, client);
  }

  /** Reads a secret key, for its owner. The buffers that its bytes pass through are not wiped. */
  public final SecretKey readSecretKey(InputStream in) throws IOException {
    return keys.readSecret(in, client);
  }

  /** Writes the parameters. */
  public final void writeParameters(OutputStream out) throws IOException {
    context.writeParameters(out);
  }

  /**
   * Writes a ciphertext, with zero in its unused slots.
   *
   * @throws NoiseException before it writes, unless the range and the estimate show that SEAL will decrypt it rightly
   */
  public final void write(C ciphertext, OutputStream out) throws IOException {
    ciphertexts.write(ciphertext, out);
  }

  /** Writes a public key. */
  public final void write(PublicKey key, OutputStream out) throws IOException {
    keys.write(key, out);
  }

  /** Writes the relinearization key of a set. In BGV, the set must have come from SEAL's bytes. */
  public final void writeRelinearizationKeys(EvaluationKeys set, OutputStream out)
      throws IOException {
    keys.writeRelinearization(set, out);
  }

  /** Writes the Galois keys of a set. In BGV, the set must have come from SEAL's bytes. */
  public final void writeGaloisKeys(EvaluationKeys set, OutputStream out) throws IOException {
    keys.writeGalois(set, out);
  }

  /** Encrypts a plaintext, and writes it with a seed in place of half its bytes. */
  public final void writeSeeded(Plaintext plaintext, SecretKey key, OutputStream out)
      throws IOException {
    ciphertexts.writeSeeded(scheme().encrypt(plaintext, key), key, out);
  }

  /** Makes a public key, and writes it with a seed. */
  public final void writeSeededPublicKey(SecretKey key, OutputStream out) throws IOException {
    new SeededKeys(context, customs, key).writePublic(out);
  }

  /** Makes relinearization keys, and writes them with seeds. */
  public final void writeSeededRelinearizationKeys(SecretKey key, OutputStream out)
      throws IOException {
    new SeededKeys(context, customs, key).writeRelinearization(out);
  }

  /** Makes the Galois keys of a request, for all levels, and writes them with seeds. */
  public final void writeSeededGaloisKeys(KeyRequest request, SecretKey key, OutputStream out)
      throws IOException {
    new SeededKeys(context, customs, key).writeGalois(request, out);
  }

  @Override
  public final String toString() {
    return "SEAL's " + scheme();
  }
}
