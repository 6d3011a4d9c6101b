package org.polyring.schemes.internal.lookup;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.internal.Workers;
import org.polyring.torus.ApproximateMatrix;
import org.polyring.torus.Bootstrapping;
import org.polyring.torus.Gadget;
import org.polyring.torus.Torus;

/**
 * Lookups on the processor. The key is far larger than a cache, so a thread takes a group of lookups
 * through it together. Immutable and thread-safe.
 */
public final class ProcessorEngine implements LookupEngine {
  /** The most lookups in a group. Their accumulators stay in the second-level cache. */
  private static final int GROUP = 16;

  private final LookupKey key;
  private final Ring ring;
  private final LweKeySwitch keySwitch;
  private final ModulusSwitch modulusSwitch;

  /** A GGSW ciphertext of each bit of the LWE key. */
  private final List<ApproximateMatrix> rotationKey;

  private final Workers workers;

  private ProcessorEngine(LookupKey key, List<ApproximateMatrix> rotationKey, Workers workers) {
    this.key = key;
    this.rotationKey = rotationKey;
    this.workers = workers;
    ring = key.ring();
    keySwitch = new LweKeySwitch(key);
    modulusSwitch = new ModulusSwitch(
        Torus.of(ring), Integer.numberOfTrailingZeros(2 * key.degree()), key.centred());
  }

  /** Transforms the key. */
  public static ProcessorEngine of(LookupKey key) {
    Gadget gadget = key.rotationGadget();
    List<ApproximateMatrix> rotationKey = new ArrayList<>();
    key.ggsw().forEach(rows -> rotationKey.add(ApproximateMatrix.of(gadget, rows)));
    return new ProcessorEngine(key, rotationKey, Workers.CALLER);
  }

  @Override
  public LookupEngine withExecutor(Executor executor) {
    return new ProcessorEngine(key, rotationKey, Workers.with(executor));
  }

  @Override
  public List<long[]> lookUp(List<Lookup> batch) {
    int size = batch.size(), groups = groups(size);
    List<long[]> results = Arrays.asList(new long[size][]);
    workers.forEach(groups, g -> {
      int from = (int) ((long) size * g / groups), to = (int) ((long) size * (g + 1) / groups);
      List<long[]> group = together(batch.subList(from, to));
      for (int i = from; i < to; i++) {
        results.set(i, group.get(i - from));
      }
    });
    return results;
  }

  /** As few as can be, but equally many for each thread. */
  private int groups(int size) {
    int threads = workers.executor() == null ? 1 : Runtime.getRuntime().availableProcessors();
    int rounds = (size - 1) / (GROUP * threads) + 1;
    return Math.min(size, rounds * threads);
  }

  private List<long[]> together(List<Lookup> group) {
    int n = key.lweDimension();
    List<long[]> exponents = exponents(group.stream().map(Lookup::ciphertext).toList());
    List<List<Poly>> accumulators = IntStream.range(0, group.size())
        .mapToObj(i -> accumulator(group.get(i).testPolynomial(), exponents.get(i)[n]))
        .toList();
    ApproximateMatrix.blindRotateAll(
        rotationKey,
        key.blockSize(),
        exponents.stream().map(all -> Arrays.copyOf(all, n)).toList(),
        accumulators);
    List<long[]> entries =
        accumulators.stream().map(parts -> Bootstrapping.extract(parts, 0)).toList();
    return key.switchesFirst() ? entries : keySwitch.apply(entries);
  }

  /** The ciphertexts as the rotation sees them: under the short key, modulo 2N, and negated. */
  public List<long[]> exponents(List<long[]> ciphertexts) {
    return underShortKey(ciphertexts).stream()
        .map(words -> Arrays.stream(modulusSwitch.apply(words)).map(e -> -e).toArray())
        .toList();
  }

  /** Ciphertexts at rest, after a key switch if they need one. */
  public List<long[]> underShortKey(List<long[]> ciphertexts) {
    return key.switchesFirst() ? keySwitch.apply(ciphertexts) : ciphertexts;
  }

  private List<Poly> accumulator(long[] testPolynomial, long exponent) {
    List<Poly> parts = new ArrayList<>();
    while (parts.size() < key.rank()) {
      parts.add(ring.zero());
    }
    parts.add(ring.fromLongs(testPolynomial).multiplyByMonomial(exponent));
    return parts;
  }
}
