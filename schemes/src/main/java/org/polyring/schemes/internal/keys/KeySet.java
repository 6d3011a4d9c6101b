package org.polyring.schemes.internal.keys;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyring.encoding.Rotations;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.SwitchingKey;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.RlweParameters;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.Fingerprints;
import org.polyring.schemes.internal.Header;
import org.polyring.schemes.internal.Heap;

/** Evaluation keys. */
@SuppressWarnings("serial") // No field is written.
public final class KeySet extends Storable implements EvaluationKeys, Keyring {
  /** Stands for the relinearization key among Galois elements. */
  public static final int RELINEARIZATION = 1;

  /** The stored flag: for the keys of a bootstrap, or for a divisor, which follows. */
  private static final byte SPARSE = 1, DIVIDED = 2;

  private record Contents(
      long fingerprint, SortedMap<Integer, Integer> levels, boolean sparse, long divisor) {}

  /**
   * Each key switches from a secret divided by this, so what it is applied to is multiplied by this first.
   * It is 1, but t for the BGV keys of SEAL, which had to be divided by t to leave their errors small.
   */
  public final long divisor;

  private final KeySpace space;
  private final long fingerprint;

  /** By Galois element. */
  private final SortedMap<Integer, SwitchingKey> keys;

  /** None, or those of {@link Encapsulation#plans}. */
  private final List<SwitchingKey> sparseKeys;

  private final SortedSet<Integer> steps = new TreeSet<>();

  public KeySet(
      KeySpace space,
      long fingerprint,
      SortedMap<Integer, SwitchingKey> keys,
      List<SwitchingKey> sparseKeys) {
    this(space, fingerprint, keys, sparseKeys, 1);
  }

  public KeySet(
      KeySpace space,
      long fingerprint,
      SortedMap<Integer, SwitchingKey> keys,
      List<SwitchingKey> sparseKeys,
      long divisor) {
    this.divisor = divisor;
    this.space = space;
    this.fingerprint = fingerprint;
    this.keys = keys;
    this.sparseKeys = List.copyOf(sparseKeys);
    int row = space.chain.degree() / 2;
    for (int step = 1, g = space.chain.generator(); step < row && !keys.isEmpty(); step++) {
      if (keys.containsKey(g)) {
        steps.add(step > row / 2 ? step - row : step);
      }
      g = (g * space.chain.generator()) & (4 * row - 1);
    }
  }

  public static KeySet none(KeySpace space) {
    return new KeySet(space, Fingerprints.NONE, new TreeMap<>(), List.of());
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
  public SortedSet<Integer> rotationSteps() {
    return Collections.unmodifiableSortedSet(steps);
  }

  @Override
  public boolean covers(KeyRequest request) {
    return space.levels(request).entrySet().stream()
            .allMatch(need -> has(need.getKey(), need.getValue()))
        && !(request.hasBootstrapping() && sparseKeys.isEmpty());
  }

  private boolean has(int g, int level) {
    return keys.containsKey(g) && level(key(g)) >= level;
  }

  private int level(SwitchingKey key) {
    return space.chain.level(key.limbCount());
  }

  /** The key of a Galois element, which {@link #require} has found. */
  public SwitchingKey key(int g) {
    return requireNonNull(keys.get(g));
  }

  /** All keys but those of the sparse secret, by Galois element. */
  public SortedMap<Integer, SwitchingKey> byElement() {
    return Collections.unmodifiableSortedMap(keys);
  }

  /** The key to the sparse secret of bootstrapping, and the key back. */
  public List<SwitchingKey> sparseKeys() {
    return sparseKeys;
  }

  public Encapsulation encapsulation() {
    return space.encapsulation();
  }

  @Override
  public int keyedStep(int step, int period, int level) {
    for (int keyed : steps) {
      if ((keyed - step) % period == 0 && has(space.chain.rotations().element(keyed), level)) {
        return keyed;
      }
    }
    return step;
  }

  /** SEAL takes the non-adjacent form of the step, which its default keys serve. */
  @Override
  public int[] route(int step, int level) {
    Rotations rotations = space.chain.rotations();
    int[] direct = {step};
    if (!space.chain.followsSeal() || has(rotations.element(step), level)) {
      return direct;
    }
    int row = space.chain.degree() / 2;
    IntStream.Builder terms = IntStream.builder();
    for (int rest = Math.floorMod(step, row), power = 1; power < row; rest /= 2, power *= 2) {
      if (rest % 2 == 1) {
        int sign = 2 - rest % 4;
        terms.add(sign * power);
        rest -= sign;
      }
    }
    int[] route = terms.build().toArray();
    boolean served = IntStream.of(route).allMatch(term -> has(rotations.element(term), level));
    return served && route.length > 0 ? route : direct;
  }

  @Override
  public void require(int g, int level, KeyRequest request) {
    if (!keys.containsKey(g)) {
      throw new IllegalArgumentException(
          "a key is missing: ask for KeyRequest.%s. These are %s".formatted(request, this));
    }
    if (!has(g, level)) {
      throw new IllegalArgumentException(
          "the key of KeyRequest.%s serves up to level %d, but the ciphertext is at level %d"
              .formatted(request, level(key(g)), level));
    }
  }

  @Override
  public void requireBootstrapping(long workingBytes) {
    if (!covers(KeyRequest.bootstrapping())) {
      throw new IllegalArgumentException(
          "keys are missing: ask for KeyRequest.bootstrapping(). These are " + this);
    }
    Heap.requireRoom("the keys and a bootstrap", bytes() + workingBytes, "use fewer slots");
  }

  @Override
  public SwitchingKey relinearizationKey(int level) {
    require(RELINEARIZATION, level, KeyRequest.multiplication());
    return key(RELINEARIZATION);
  }

  @Override
  public SwitchingKey rotationKey(int step, int level) {
    return moving(space.chain.rotations().element(step), level, KeyRequest.rotations(step));
  }

  @Override
  public SwitchingKey galoisKey(int g, int level) {
    return moving(Math.floorMod(g, 2 * space.chain.degree()), level, KeyRequest.automorphisms(g));
  }

  private SwitchingKey moving(int g, int level, KeyRequest request) {
    if (g == 1) {
      throw new IllegalArgumentException("the identity has no key, and needs none");
    }
    require(g, level, request);
    return key(g);
  }

  private List<SwitchingKey> all() {
    return Stream.concat(keys.values().stream(), sparseKeys.stream()).toList();
  }

  @Override
  public long bytes() {
    return all().stream().mapToLong(SwitchingKey::bytes).sum();
  }

  @Override
  public void writeTo(OutputStream out) throws IOException {
    Header.write(out, Header.Kind.EVALUATION_KEYS, this::writeHeader, this::writeRecords);
  }

  private void writeHeader(ByteBuffer fields) {
    fields.putLong(parameters().fingerprint()).putLong(fingerprint);
    if (divisor == 1) {
      fields.put(sparseKeys.isEmpty() ? 0 : SPARSE);
    } else {
      fields.put(DIVIDED).putLong(divisor);
    }
    keys.forEach((g, key) -> fields.putInt(g).put((byte) level(key)));
  }

  private void writeRecords(OutputStream out) throws IOException {
    for (SwitchingKey key : all()) {
      key.writeTo(out);
    }
  }

  public static KeySet read(InputStream in, KeySpace space) throws IOException {
    return Header.read(
        in,
        Header.Kind.EVALUATION_KEYS,
        (fields, version) -> readHeader(fields, space),
        (contents, records) -> readRecords(contents, records, space));
  }

  private static KeySet readRecords(Contents contents, InputStream in, KeySpace space)
      throws IOException {
    SortedMap<Integer, SwitchingKey> keys = new TreeMap<>();
    for (Map.Entry<Integer, Integer> entry : contents.levels.entrySet()) {
      int g = entry.getKey();
      SwitchingKey key = SwitchingKey.read(in, space.chain.keySwitch(entry.getValue()));
      if (key.galoisElement() != g || key.limbCount() != space.chain.limbs(entry.getValue())) {
        throw new IllegalArgumentException(
            "the stored key of Galois element %d is not the one that the header lists"
                .formatted(g));
      }
      keys.put(g, key);
    }
    List<SwitchingKey> sparseKeys = new ArrayList<>();
    if (contents.sparse) {
      for (KeySwitch plan : space.encapsulation().plans()) {
        sparseKeys.add(SwitchingKey.read(in, plan));
      }
    }
    return new KeySet(space, contents.fingerprint, keys, sparseKeys, contents.divisor);
  }

  private static Contents readHeader(ByteBuffer fields, KeySpace space) {
    space.requireOwn("the set of evaluation keys", fields);
    long fingerprint = fields.getLong();
    byte flag = fields.get();
    long divisor = flag == DIVIDED && space.chain.followsSeal() ? fields.getLong() : 1;
    int most = space.canBootstrap() ? SPARSE : 0;
    boolean sparse =
        divisor == 1 && Checks.range("the flag for bootstrapping keys", flag, 0, most) == SPARSE;
    SortedMap<Integer, Integer> levels = new TreeMap<>();
    for (int g = 0; fields.hasRemaining(); ) {
      g = Checks.range("the next Galois element", fields.getInt(), g + 1, 2 * space.chain.degree());
      levels.put(g, space.chain.requireLevel(fields.get()));
    }
    KeySpace.requireRoom(
        levels.size(), levels.values().stream().mapToLong(space.chain::keyBytes).sum());
    return new Contents(fingerprint, levels, sparse, divisor);
  }

  @Override
  public String toString() {
    return "%d evaluation keys, %s multiplication, with rotations %s"
        .formatted(keys.size(), keys.containsKey(RELINEARIZATION) ? "for" : "without", steps);
  }
}
