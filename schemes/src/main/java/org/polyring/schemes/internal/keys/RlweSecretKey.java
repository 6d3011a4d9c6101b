package org.polyring.schemes.internal.keys;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.DoubleConsumer;
import java.util.function.LongConsumer;
import org.polyring.ByteFormat;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.internal.Lazy;
import org.polyring.internal.Workers;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.SwitchingKey;
import org.polyring.sampling.Sampler;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.PublicKey;
import org.polyring.schemes.RlweParameters;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.internal.Fingerprints;
import org.polyring.schemes.internal.Header;
import org.polyring.schemes.internal.chain.NoiseModel;

/** A secret with its name, and the keys that it makes. */
@SuppressWarnings("serial") // No field is written.
public final class RlweSecretKey extends Storable implements SecretKey {
  public final Secret secret;
  private final KeySpace space;
  private final long fingerprint;
  private final Lazy<RlwePublicKey> publicKey = new Lazy<>(this::newPublicKey);

  private RlweSecretKey(KeySpace space, long fingerprint, Secret secret) {
    this.space = space;
    this.fingerprint = fingerprint;
    this.secret = secret;
  }

  /** Takes over ternary coefficients. */
  public static RlweSecretKey of(KeySpace space, long fingerprint, long[] coefficients) {
    return new RlweSecretKey(space, fingerprint, new Secret(space.chain, coefficients));
  }

  public static RlweSecretKey generate(KeySpace space) {
    try (Sampler sampler = Sampler.create()) {
      long name = ByteBuffer.wrap(sampler.nextSeed()).getLong();
      return new RlweSecretKey(space, name, Secret.draw(space.chain, sampler));
    }
  }

  @Override
  public RlweParameters parameters() {
    return space.parameters;
  }

  @Override
  public long fingerprint() {
    return fingerprint;
  }

  @Override
  public PublicKey publicKey() {
    secret.requireOpen();
    return publicKey.get();
  }

  private RlwePublicKey newPublicKey() {
    try (Sampler sampler = Sampler.create()) {
      byte[] seed = sampler.nextSeed();
      return new RlwePublicKey(parameters(), fingerprint, seed, publicKeyBody(seed, sampler));
    }
  }

  /** e - a·s, for the a of a seed. */
  public NttPoly publicKeyBody(byte[] seed, Sampler sampler) {
    Ring ring = space.encryption.publicKeyRing();
    return secret.in(ring, s -> {
      NttPoly error = Encryption.error(ring, sampler);
      return Encryption.mask(seed, ring).multiplySubtract(s, error, error);
    });
  }

  @Override
  public EvaluationKeys evaluationKeys(KeyRequest request, DoubleConsumer progress) {
    secret.requireOpen();
    SortedMap<Integer, Integer> levels = space.levels(request);
    long total = space.bytes(request);
    KeySpace.requireRoom(levels.size(), total);
    progress.accept(0);
    SortedMap<Integer, SwitchingKey> keys = switchingKeys(levels, done -> {
      if (done < total) {
        progress.accept((double) done / total);
      }
    });
    try (Sampler sampler = Sampler.create()) {
      List<SwitchingKey> sparseKeys = request.hasBootstrapping()
          ? secret.withCoefficients(dense -> space.encapsulation().keys(dense, sampler))
          : List.of();
      secret.requireOpen();
      progress.accept(1);
      return new KeySet(space, fingerprint, keys, sparseKeys);
    }
  }

  /** With an executor, one key for each core is made at a time. The calling thread reports the bytes done. */
  private SortedMap<Integer, SwitchingKey> switchingKeys(
      SortedMap<Integer, Integer> levels, LongConsumer progress) {
    Workers workers = space.chain.ring(0).executor().map(Workers::with).orElse(Workers.CALLER);
    int width = workers.executor() == null ? 1 : Runtime.getRuntime().availableProcessors();
    List<Map.Entry<Integer, Integer>> all = List.copyOf(levels.entrySet());
    SortedMap<Integer, SwitchingKey> keys = new ConcurrentSkipListMap<>();
    long done = 0;
    for (int first = 0; first < all.size(); first += width) {
      List<Map.Entry<Integer, Integer>> batch =
          all.subList(first, Math.min(all.size(), first + width));
      workers.forEach(batch.size(), i -> {
        int g = batch.get(i).getKey();
        try (Sampler sampler = Sampler.create()) {
          keys.put(g, switchingKey(g, batch.get(i).getValue(), sampler));
        }
      });
      done += batch.stream()
          .mapToLong(each -> space.chain.keyBytes(each.getValue()))
          .sum();
      progress.accept(done);
    }
    return new TreeMap<>(keys);
  }

  private SwitchingKey switchingKey(int g, int level, Sampler sampler) {
    KeySwitch plan = space.chain.keySwitch(level);
    return secret.in(plan.extendedRing(), s -> {
      if (g != KeySet.RELINEARIZATION) {
        return SwitchingKey.generateGalois(plan, s, g, sampler, NoiseModel.ERROR);
      }
      NttPoly square = s.multiply(s);
      SwitchingKey key = SwitchingKey.generate(plan, square, s, sampler, NoiseModel.ERROR);
      square.wipe();
      return key;
    });
  }

  @Override
  public Poly phase(Ciphertext ciphertext) {
    space.requireOwn("the ciphertext", ciphertext.parameters());
    return phase(ciphertext.fingerprint(), ciphertext.polynomials());
  }

  /** c0 + c1·s + ..., for the polynomials of a ciphertext under the key with a fingerprint. */
  public Poly phase(long key, List<NttPoly> c) {
    Fingerprints.common(fingerprint, key);
    Ring ring = c.get(0).ring();
    return secret.in(ring, s -> {
      NttPoly sum = ring.zeroNtt();
      NttPoly high = c.get(c.size() - 1);
      for (int i = c.size() - 2; i >= 0; i--) {
        high = high.multiplyAdd(s, c.get(i), sum);
      }
      Poly phase = sum.toCoefficients();
      sum.wipe();
      return phase;
    });
  }

  @Override
  public void writeTo(OutputStream out) throws IOException {
    Poly packed = secret.withCoefficients(ternaryRing(space)::fromLongs);
    try {
      Header.write(
          out,
          Header.Kind.SECRET_KEY,
          fields -> fields.putLong(parameters().fingerprint()).putLong(fingerprint),
          records -> ByteFormat.write(packed, records));
    } finally {
      packed.wipe();
    }
  }

  public static RlweSecretKey read(InputStream in, KeySpace space) throws IOException {
    Header.Parser<Long> name = (fields, version) -> {
      space.requireOwn("the secret key", fields);
      return fields.getLong();
    };
    return Header.read(in, Header.Kind.SECRET_KEY, name, (fingerprint, records) -> {
      Poly packed = ByteFormat.readPoly(records, ternaryRing(space));
      var secret = new Secret(space.chain, packed.toCenteredLongs());
      packed.wipe();
      return new RlweSecretKey(space, fingerprint, secret);
    });
  }

  private static Ring ternaryRing(KeySpace space) {
    return Ring.negacyclic(space.chain.degree(), 3);
  }

  @Override
  public void close() {
    secret.close();
  }

  /** Names the key, and never shows a coefficient. */
  @Override
  public String toString() {
    return "secret key %016x under %s".formatted(fingerprint, parameters());
  }
}
