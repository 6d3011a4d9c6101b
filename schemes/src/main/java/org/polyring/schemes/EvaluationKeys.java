package org.polyring.schemes;

import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.Serial;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.SwitchingKey;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.Fingerprints;
import org.polyring.schemes.internal.Header;
import org.polyring.schemes.internal.Heap;

/** The public keys that products and rotations need. Immutable and thread-safe. */
@SuppressWarnings("serial") // No field is written: SerialForm stands in.
public final class EvaluationKeys implements Serializable {
  @Serial
  private static final long serialVersionUID = 1;

  /** As many as a header can list. */
  private static final int MAX_KEYS = 10_000;

  private record Contents(long fingerprint, SortedMap<Integer, Integer> levels, boolean extra) {}

  private final RlweParameters parameters;
  private final long fingerprint;

  /** By Galois element, which is 1 for relinearization. */
  private final SortedMap<Integer, SwitchingKey> keys;

  private final List<SwitchingKey> bootstrappingKeys;
  private final SortedSet<Integer> steps = new TreeSet<>();

  EvaluationKeys(
      RlweParameters parameters,
      long fingerprint,
      SortedMap<Integer, SwitchingKey> keys,
      List<SwitchingKey> bootstrappingKeys) {
    this.parameters = parameters;
    this.fingerprint = fingerprint;
    this.keys = keys;
    this.bootstrappingKeys = List.copyOf(bootstrappingKeys);
    int row = parameters.degree() / 2;
    int generator = parameters.rotations().element(1);
    for (int step = 1, g = generator; step < row && !keys.isEmpty(); step++) {
      if (keys.containsKey(g)) {
        steps.add(step > row / 2 ? step - row : step);
      }
      g = (g * generator) & (4 * row - 1);
    }
  }

  static EvaluationKeys none(RlweParameters parameters) {
    return new EvaluationKeys(parameters, Fingerprints.NONE, new TreeMap<>(), List.of());
  }

  /** The parameters. */
  public RlweParameters parameters() {
    return parameters;
  }

  /** The fingerprint of the secret key. */
  public long fingerprint() {
    return fingerprint;
  }

  /** The steps that have a key. Steps count modulo N/2, and each is given as nearest to zero. */
  public SortedSet<Integer> rotationSteps() {
    return Collections.unmodifiableSortedSet(steps);
  }

  /** Whether every key of a request is here, at its level or above. */
  public boolean covers(KeyRequest request) {
    return request.levels(parameters).entrySet().stream()
            .allMatch(need -> has(need.getKey(), need.getValue()))
        && (!request.hasBootstrapping()
            || bootstrappingKeys.size() == parameters.bootstrappingPlans().size());
  }

  boolean has(int g, int level) {
    SwitchingKey key = keys.get(g);
    return key != null && key.limbCount() > level;
  }

  /** The key from s² to s, which must be here and serve the level. */
  public SwitchingKey relinearizationKey(int level) {
    return find(KeyRequest.RELINEARIZATION, level, KeyRequest::multiplication);
  }

  /** The key of a step other than 0, which must be here and serve the level. */
  public SwitchingKey rotationKey(int step, int level) {
    return find(
        requireMove(parameters.rotations().element(step)), level, () -> KeyRequest.rotations(step));
  }

  /** The key from s(X^g) to s for a g other than 1, which must be here and serve the level. */
  public SwitchingKey galoisKey(int g, int level) {
    int element = requireMove(Math.floorMod(KeyRequest.requireOdd(g), 2 * parameters.degree()));
    return find(
        element,
        level,
        () -> element == parameters.rotations().conjugation()
            ? KeyRequest.conjugation()
            : KeyRequest.automorphisms(g));
  }

  /** The keys that only bootstrapping uses; none unless it was requested. */
  public List<SwitchingKey> bootstrappingKeys() {
    return bootstrappingKeys;
  }

  private static int requireMove(int g) {
    if (g == 1) {
      throw new IllegalArgumentException("the identity has no key, and needs none");
    }
    return g;
  }

  private SwitchingKey find(int g, int level, Supplier<KeyRequest> request) {
    SwitchingKey key = keys.get(g);
    if (key == null) {
      throw new IllegalArgumentException(
          "a key is missing: ask for KeyRequest.%s. These are %s".formatted(request.get(), this));
    }
    if (key.limbCount() <= level) {
      throw new IllegalArgumentException(
          "the key of KeyRequest.%s serves up to level %d, but the ciphertext is at level %d"
              .formatted(request.get(), key.limbCount() - 1, level));
    }
    return key;
  }

  /** The memory that these keys take. */
  public long bytes() {
    return Stream.concat(keys.values().stream(), bootstrappingKeys.stream())
        .mapToLong(SwitchingKey::bytes)
        .sum();
  }

  /** Refuses keys that cannot be held, before any of them is made or read. */
  static void requireRoom(int count, long bytes) {
    Checks.range("the number of keys", count, 0, MAX_KEYS);
    Heap.requireRoom("the keys", bytes, "ask for fewer keys or lower levels");
  }

  /** Writes the keys one by one, and neither flushes nor closes the stream. */
  public void writeTo(OutputStream out) throws IOException {
    Header.write(out, Header.Kind.EVALUATION_KEYS, fields -> {
      fields.putLong(parameters.fingerprint()).putLong(fingerprint);
      fields.put((byte) (bootstrappingKeys.isEmpty() ? 0 : 1));
      keys.forEach((g, key) -> fields.putInt(g).put((byte) (key.limbCount() - 1)));
    });
    for (SwitchingKey key : keys.values()) {
      key.writeTo(out);
    }
    for (SwitchingKey key : bootstrappingKeys) {
      key.writeTo(out);
    }
  }

  static EvaluationKeys read(InputStream in, RlweParameters parameters) throws IOException {
    Contents contents =
        Header.read(in, Header.Kind.EVALUATION_KEYS, fields -> readHeader(fields, parameters));
    SortedMap<Integer, SwitchingKey> keys = new TreeMap<>();
    for (Map.Entry<Integer, Integer> entry : contents.levels.entrySet()) {
      int g = entry.getKey();
      SwitchingKey key = SwitchingKey.read(in, parameters.keySwitch(entry.getValue()));
      if (key.galoisElement() != g || key.limbCount() != entry.getValue() + 1) {
        throw new IllegalArgumentException(
            "the stored key of Galois element %d is not the one that the header lists"
                .formatted(g));
      }
      keys.put(g, key);
    }
    List<SwitchingKey> extra = new ArrayList<>();
    for (KeySwitch plan : contents.extra ? parameters.bootstrappingPlans() : List.<KeySwitch>of()) {
      extra.add(SwitchingKey.read(in, plan));
    }
    return new EvaluationKeys(parameters, contents.fingerprint, keys, extra);
  }

  private static Contents readHeader(ByteBuffer fields, RlweParameters parameters) {
    parameters.requireOwn("the set of evaluation keys", fields);
    long fingerprint = fields.getLong();
    int most = parameters.bootstrappingPlans().isEmpty() ? 0 : 1;
    boolean extra = Checks.range("the flag for bootstrapping keys", fields.get(), 0, most) == 1;
    SortedMap<Integer, Integer> levels = new TreeMap<>();
    long bytes = 0;
    for (int g = 0; fields.hasRemaining(); ) {
      g = Checks.range("the next Galois element", fields.getInt(), g + 1, 2 * parameters.degree());
      int level = parameters.requireLevel(fields.get());
      levels.put(g, level);
      bytes += parameters.keyBytes(KeyRequest.multiplication().atLevel(level));
    }
    requireRoom(levels.size(), bytes);
    return new Contents(fingerprint, levels, extra);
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
    return "%d evaluation keys, %s multiplication, with rotations %s"
        .formatted(
            keys.size(), keys.containsKey(KeyRequest.RELINEARIZATION) ? "for" : "without", steps);
  }
}
