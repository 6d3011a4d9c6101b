package org.polyring.gpu.internal.engine;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.polyring.gpu.internal.field.Arithmetic;
import org.polyring.gpu.internal.field.Basis;
import org.polyring.gpu.internal.field.Prime;
import org.polyring.gpu.internal.kernel.Pointwise;
import org.polyring.gpu.internal.kernel.Twiddles;
import org.polyring.gpu.internal.vulkan.Gpu;
import org.polyring.gpu.internal.vulkan.HostRows;
import org.polyring.gpu.internal.vulkan.Purpose;
import org.polyring.gpu.internal.vulkan.Region;

/**
 * The kernels' constants. Each table is uploaded on first use. Twiddles stay until the device closes, and
 * of the small tables the latest used.
 */
public final class Tables {
  /** The two tables of a transform, and the kinds of arithmetic that its limbs use. */
  record Transform(Region directory, Region twiddles, List<Arithmetic> kinds) {}

  private record TwiddleTable(int logDegree, Map<Prime, Integer> starts, Region region) {}

  private record Scalar(Basis basis, BigInteger k) {}

  /** Far more than one dispatch takes, so none of its tables goes before it is queued. */
  private static final int FEWEST_SMALL_TABLES = 16;

  /** The small tables take at most this many words, and this fraction of the memory. */
  private static final int SMALL_WORDS = 8 << 20, SMALL_SHARE = 16;

  private final Gpu gpu;
  private final Arithmetic narrow;
  private final Map<Object, Region> small = new LinkedHashMap<>(16, 0.75f, true);
  private final Map<Basis, Transform> transforms = new HashMap<>();
  private final List<TwiddleTable> twiddles = new ArrayList<>();

  /** How many more words the small tables may take. */
  private long room;

  Tables(Gpu gpu, Arithmetic narrow) {
    this.gpu = gpu;
    this.narrow = narrow;
    this.room = Math.min(SMALL_WORDS, gpu.limits().memoryBytes() / Long.BYTES / SMALL_SHARE);
  }

  Region fields(Basis basis) {
    return cached(basis, () -> Pointwise.fields(basis));
  }

  /** The factor k, in each limb's own arithmetic. */
  Region scalar(Basis basis, BigInteger k) {
    return cached(
        new Scalar(basis, k),
        () -> basis.table(prime -> narrow.of(prime).factor(prime, prime.residue(k))));
  }

  /** A small table, which an equal key always has. */
  public Region cached(Object key, Supplier<long[]> table) {
    Region region = small.get(key);
    if (region == null) {
      region = upload(table.get());
      small.put(key, region);
      room -= region.words();
      forgetOldest();
    }
    return region;
  }

  private void forgetOldest() {
    Iterator<Region> leastRecentFirst = small.values().iterator();
    while (room < 0 && small.size() > FEWEST_SMALL_TABLES) {
      Region oldest = leastRecentFirst.next();
      room += oldest.words();
      oldest.close();
      leastRecentFirst.remove();
    }
  }

  /** Has the twiddles of these primes ready. Any basis of some of them shares them, so ask for the widest first. */
  public void prepare(Basis basis) {
    transform(basis);
  }

  /** The words that the twiddles of a basis take. */
  public long twiddleWords(Basis basis) {
    return basis.primes().stream()
        .distinct()
        .mapToLong(prime -> words(prime, basis))
        .sum();
  }

  Transform transform(Basis basis) {
    return transforms.computeIfAbsent(basis, unused -> {
      TwiddleTable table = twiddles.stream()
          .filter(t -> t.logDegree == basis.logDegree())
          .filter(t -> t.starts.keySet().containsAll(basis.primes()))
          .findFirst()
          .orElseGet(() -> tabulate(basis));
      return new Transform(
          upload(Twiddles.directory(basis, table.starts, narrow)),
          table.region,
          basis.primes().stream().map(narrow::of).distinct().sorted().toList());
    });
  }

  private TwiddleTable tabulate(Basis basis) {
    Region region = gpu.allocate(twiddleWords(basis), Purpose.TABLES);
    Map<Prime, Integer> starts = new HashMap<>();
    int start = 0;
    for (Prime prime : new LinkedHashSet<>(basis.primes())) {
      starts.put(prime, start);
      gpu.upload(
          HostRows.of(Twiddles.of(prime, basis.logDegree(), narrow.of(prime))), region, start);
      start += words(prime, basis);
    }
    var table = new TwiddleTable(basis.logDegree(), starts, region);
    twiddles.add(table);
    return table;
  }

  private int words(Prime prime, Basis basis) {
    return narrow.of(prime).isInDoubles() ? basis.degree() : 2 * basis.degree();
  }

  private Region upload(long[] table) {
    Region region = gpu.allocate(table.length, Purpose.TABLES);
    gpu.upload(HostRows.of(table), region, 0);
    return region;
  }
}
