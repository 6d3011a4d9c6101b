package org.polyring.gpu.internal.engine;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.polyring.gpu.internal.kernel.Basis;
import org.polyring.gpu.internal.kernel.Elementwise;
import org.polyring.gpu.internal.kernel.Field;
import org.polyring.gpu.internal.kernel.Lift;
import org.polyring.gpu.internal.kernel.Prime;
import org.polyring.gpu.internal.kernel.Twiddles;
import org.polyring.gpu.internal.vulkan.Gpu;
import org.polyring.gpu.internal.vulkan.Region;

/** The kernels' constants. Each table is uploaded on first use. Twiddles stay until the device closes, and of the small tables the latest used. */
final class Tables {
  /** The two tables of a transform. */
  record Transform(Region directory, Region twiddles) {}

  private record TwiddleTable(int logDegree, List<Prime> primes, Region region) {}

  /** Far more than one dispatch takes, so none of its tables goes before it is queued. */
  private static final int MOST_SMALL_TABLES = 4096;

  private final Gpu gpu;
  private final Map<List<Object>, Region> small = new LinkedHashMap<>(16, 0.75f, true);
  private final Map<Basis, Transform> transforms = new HashMap<>();
  private final List<TwiddleTable> twiddles = new ArrayList<>();

  Tables(Gpu gpu) {
    this.gpu = gpu;
  }

  Region fields(Basis basis) {
    return cached(() -> Field.table(basis), "fields", basis);
  }

  Region scalar(Basis basis, BigInteger k) {
    return cached(() -> Elementwise.scalar(basis, k), "scalar", basis, k);
  }

  Region lift(Basis from, BigInteger before, Basis to, BigInteger after) {
    return cached(() -> Lift.table(from, before, to, after), "lift", from, before, to, after);
  }

  /** Shares the twiddles of any basis that had all these primes, so ask for the widest first. */
  Transform transform(Basis basis) {
    return transforms.computeIfAbsent(basis, unused -> {
      TwiddleTable table = twiddles.stream()
          .filter(t -> t.logDegree == basis.logDegree() && t.primes.containsAll(basis.primes()))
          .findFirst()
          .orElseGet(() -> tabulate(basis));
      return new Transform(upload(Twiddles.directory(basis, table.primes)), table.region);
    });
  }

  private TwiddleTable tabulate(Basis basis) {
    List<Prime> primes = basis.primes().stream().distinct().toList();
    Region region = gpu.allocate(2L * primes.size() * basis.degree());
    gpu.upload(primes.stream().map(p -> Twiddles.of(p, basis.logDegree())).toList(), region);
    var table = new TwiddleTable(basis.logDegree(), primes, region);
    twiddles.add(table);
    return table;
  }

  private Region cached(Supplier<long[]> table, Object... key) {
    Region region = small.computeIfAbsent(List.of(key), unused -> upload(table.get()));
    if (small.size() > MOST_SMALL_TABLES) {
      Iterator<Region> leastRecentFirst = small.values().iterator();
      leastRecentFirst.next().close();
      leastRecentFirst.remove();
    }
    return region;
  }

  private Region upload(long[] table) {
    Region region = gpu.allocate(table.length);
    gpu.upload(List.of(table), region);
    return region;
  }
}
