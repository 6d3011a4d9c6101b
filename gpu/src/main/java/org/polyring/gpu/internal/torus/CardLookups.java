package org.polyring.gpu.internal.torus;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.polyring.Poly;
import org.polyring.gpu.internal.engine.Card;
import org.polyring.gpu.internal.engine.Door;
import org.polyring.gpu.internal.resident.Regions;
import org.polyring.gpu.internal.resident.Residents;
import org.polyring.gpu.internal.shader.Kernel;
import org.polyring.gpu.internal.vulkan.Dispatch;
import org.polyring.gpu.internal.vulkan.Gpu;
import org.polyring.gpu.internal.vulkan.HostRows;
import org.polyring.gpu.internal.vulkan.Purpose;
import org.polyring.gpu.internal.vulkan.Region;
import org.polyring.gpu.internal.vulkan.VulkanException;
import org.polyring.schemes.internal.lookup.Lookup;
import org.polyring.schemes.internal.lookup.LookupEngine;
import org.polyring.schemes.internal.lookup.LookupKey;

/** TFHE's lookups on a device. Up to {@link #CHUNK} of them take four dispatches, and the key stays there. */
public final class CardLookups implements LookupEngine {
  /** Enough workgroups for the largest card, and yet under a second's work for one with slow doubles. */
  private static final int CHUNK = 512;

  private final Door door;
  private final Residents residents;
  private final LookupKey key;
  private final BlindRotation rotation;
  private final SwitchShares shares;
  private final int logDegree;

  /** kN. */
  private final int longWords;

  /** The words of a row of the switching key. */
  private final int rowWords;

  private final int stretches;

  /** Refuses a key that the device cannot work with. */
  public CardLookups(Door door, Residents residents, LookupKey key) {
    this.door = door;
    this.residents = residents;
    this.key = key;
    this.rotation = BlindRotation.of(key);
    this.shares =
        new SwitchShares(key.keySwitch().baseBits(), key.keySwitch().levels(), key.modulusBits());
    this.logDegree = Integer.numberOfTrailingZeros(key.degree());
    this.longWords = key.rank() * key.degree();
    this.rowWords = key.lweDimension() / 2 + 1;
    this.stretches = Math.max(1, (longWords - key.sharedBits() - 1) / SwitchShares.STRETCH + 1);
    door.run(card -> requireFit(card.gpu));
  }

  private void requireFit(Gpu gpu) {
    int bytes =
        Math.max(Fourier.workgroupBytes(logDegree, key.rank() + 1), shares.workgroupBytes());
    if (!gpu.hasDoubles() || gpu.workgroupBytes() < bytes) {
      throw VulkanException.unavailable(
          "TFHE needs doubles and %d bytes of workgroup memory, but %s has %s and %d; compute on the processor"
              .formatted(
                  bytes, gpu.name(), gpu.hasDoubles() ? "doubles" : "none", gpu.workgroupBytes()));
    }
    if (rotation.threads(logDegree) > Kernel.THREADS) {
      throw new IllegalArgumentException(
          "a device takes TFHE up to (k + 1)·N = 4096, but k is %d and N is %d"
              .formatted(key.rank(), key.degree()));
    }
    keyWords().forEach(words -> gpu.requireBuffer("a part of the TFHE key", words));
    long scratch = (long) CHUNK * (stretches * rowWords + 3 * longWords + key.degree());
    gpu.requireRoom(
        "a batch of lookups with its key", keyWords().get(0) + keyWords().get(1) + scratch);
  }

  /** Of the GGSW ciphertexts, and of the switching key. */
  private List<Long> keyWords() {
    return List.of(
        key.lweDimension() * ggswWords(), Math.max(1, (long) key.switchRows().length * rowWords));
  }

  private long ggswWords() {
    return (long) rotation.polynomials()
        * rotation.levels()
        * rotation.polynomials()
        * key.degree();
  }

  @Override
  public List<long[]> lookUp(List<Lookup> batch) {
    List<long[]> results =
        Stream.generate(() -> new long[key.dimension() + 1]).limit(batch.size()).toList();
    door.run(card -> {
      try (Residents.Visit visit = residents.visit()) {
        Regions onDevice = visit.copyOf(key, Regions.class, () -> uploadKey(card.gpu));
        for (int first = 0; first < batch.size(); first += CHUNK) {
          int end = Math.min(first + CHUNK, batch.size());
          try (var chunk = new Chunk(card, onDevice, end - first)) {
            chunk.lookUp(batch.subList(first, end), results.subList(first, end));
          }
        }
        card.gpu.finish();
      }
    });
    int spare = Long.SIZE - key.modulusBits();
    results.forEach(words -> Arrays.setAll(words, i -> words[i] >>> spare));
    return results;
  }

  private Regions uploadKey(Gpu gpu) {
    double[] table = Fourier.table(key.degree());
    return Regions.filled(gpu, Purpose.CIPHERTEXTS, keyWords(), regions -> {
      long offset = 0;
      for (List<List<Poly>> ggsw : key.ggsw()) {
        List<long[]> rows = ggsw.stream().map(row -> rotation.row(row, table)).toList();
        gpu.upload(new HostRows(rows, null), regions.get(0), (int) offset);
        offset += ggswWords();
      }
      List<long[]> rows = Stream.of(key.switchRows()).map(SwitchShares::packed).toList();
      if (!rows.isEmpty()) {
        gpu.upload(new HostRows(rows, null), regions.get(1), 0);
      }
    });
  }

  private static long[] bits(double[] values) {
    return Arrays.stream(values).mapToLong(Double::doubleToRawLongBits).toArray();
  }

  /** Lookups that share their dispatches, and their scratch. */
  private final class Chunk implements AutoCloseable {
    private final Card card;
    private final Regions onDevice;
    private final int count;
    private final List<Region> scratch = new ArrayList<>();

    Chunk(Card card, Regions onDevice, int count) {
      this.card = card;
      this.onDevice = onDevice;
      this.count = count;
    }

    /** The results are filled once the queue has finished. */
    void lookUp(List<Lookup> lookups, List<long[]> results) {
      Region in = inputs(lookups), tests = testPolynomials(lookups);
      Region out =
          key.switchesFirst() ? rotate(switchKey(in), tests) : switchKey(rotate(in, tests));
      card.gpu.download(out, new HostRows(results, null));
    }

    private Region inputs(List<Lookup> lookups) {
      int spare = Long.SIZE - key.modulusBits();
      List<long[]> rows = lookups.stream()
          .map(Lookup::ciphertext)
          .map(words ->
              spare == 0 ? words : LongStream.of(words).map(w -> w << spare).toArray())
          .toList();
      Region in = ciphertexts(key.dimension());
      card.gpu.upload(new HostRows(rows, null), in, 0);
      return in;
    }

    /** Where each lookup's polynomial starts, and then the distinct ones. */
    private Region testPolynomials(List<Lookup> lookups) {
      var numbers = new IdentityHashMap<long[], Integer>();
      List<long[]> distinct = new ArrayList<>();
      long[] starts = new long[count];
      for (int i = 0; i < count; i++) {
        long[] test = lookups.get(i).testPolynomial();
        if (numbers.putIfAbsent(test, distinct.size()) == null) {
          distinct.add(bits(rotation.points(test)));
        }
        starts[i] = count + (long) requireNonNull(numbers.get(test)) * key.degree();
      }
      Region tests = allocate(count + (long) distinct.size() * key.degree(), Purpose.SECRETS);
      card.gpu.upload(HostRows.of(starts), tests, 0);
      card.gpu.upload(new HostRows(distinct, null), tests, count);
      return tests;
    }

    private Region switchKey(Region in) {
      int n = key.lweDimension(), groups = (count - 1) / SwitchShares.GROUP + 1;
      long words = (long) count * stretches * rowWords;
      Region partial = allocate(words, Purpose.CIPHERTEXTS), out = ciphertexts(n);
      int across = groups * stretches, down = (rowWords - 1) / SwitchShares.WIDTH + 1;
      card.gpu.dispatch(
          new Dispatch(shares, 0, across, down, groups * keyWords().get(1))
              .numbers(count, stretches, longWords, key.sharedBits(), rowWords)
              .array(in)
              .array(onDevice.list().get(1))
              .array(partial));
      card.gpu.dispatch(new Dispatch(new SwitchSum(), 0, count, n / Kernel.THREADS + 1, words)
          .numbers(stretches, longWords, key.sharedBits(), rowWords, n)
          .array(in)
          .array(partial)
          .array(out));
      return out;
    }

    /** It overwrites its operand with the exponents. */
    private Region rotate(Region in, Region tests) {
      int n = key.lweDimension();
      Region out = ciphertexts(longWords);
      Region twiddles = card.tables.cached(
          List.of(Fourier.class, key.degree()), () -> bits(Fourier.table(key.degree())));
      card.gpu.dispatch(
          new Dispatch(new Exponents(key.centred()), logDegree, count, 1, (long) count * n)
              .numbers(n)
              .array(in));
      card.gpu.dispatch(
          new Dispatch(rotation, logDegree, count, 1, count * keyWords().get(0))
              .array(twiddles)
              .numbers(n)
              .array(in)
              .array(onDevice.first())
              .array(tests)
              .array(out)
              .numbers(n / key.blockSize()));
      return out;
    }

    private Region ciphertexts(int maskWords) {
      return allocate(count * (maskWords + 1L), Purpose.CIPHERTEXTS);
    }

    private Region allocate(long words, Purpose purpose) {
      Region region = card.gpu.allocate(words, purpose);
      scratch.add(region);
      return region;
    }

    @Override
    public void close() {
      scratch.forEach(Region::close);
    }
  }
}
