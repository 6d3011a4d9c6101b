package org.polyring.schemes.internal.plain;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.SortedMap;
import org.polyring.CompactPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.Latest;
import org.polyring.schemes.internal.rules.Gain;

/** A matrix of BGV and BFV, which acts alike on both rows of slots. */
public class ResidueMatrix extends PlainMatrix {
  private final IntegerCodec codec;
  private final int period;
  private final SortedMap<Integer, long[]> diagonals;
  private final Gain.Extent extent;
  private final Latest<IntegerCodec, Gain> gain = new Latest<>();

  public ResidueMatrix(
      IntegerCodec codec, int period, SortedMap<Integer, long[]> diagonals, Gain.Extent extent) {
    super(BabyGiantPlan.of(diagonals.keySet(), period));
    this.codec = codec;
    this.period = period;
    this.extent = extent;
    this.diagonals = diagonals;
  }

  @Override
  public final Gain gain() {
    return gain.get(codec, this::measure);
  }

  private Gain measure() {
    double bits = Double.NEGATIVE_INFINITY;
    for (BabyGiantPlan.Group group : plan.groups()) {
      for (int baby : group.babies()) {
        bits = Bits.sum(bits, codec.peakBits(diagonal(group.giant(), baby)));
      }
    }
    return new Gain(
        largestRowSum(),
        Math.max(0, bits),
        true,
        extent,
        diagonals.size(),
        plan.groups().size());
  }

  private double largestRowSum() {
    double[] sums = new double[period];
    for (long[] diagonal : diagonals.values()) {
      Arrays.setAll(sums, j -> sums[j] + Math.abs((double) diagonal[j % diagonal.length]));
    }
    return Math.max(1, Arrays.stream(sums).max().orElseThrow());
  }

  /** The diagonal of a giant step plus a baby step, rotated right by the giant step, as a message. */
  public final Poly diagonal(int giant, int baby) {
    long[] entries = entries(giant + baby);
    long[] slots = new long[codec.rules.slotCount()];
    Arrays.setAll(slots, j -> entries[Math.floorMod(j - giant, entries.length)]);
    return codec.fromSlots(slots);
  }

  private long[] entries(int step) {
    return requireNonNull(diagonals.get(Math.floorMod(step, period)));
  }

  @Override
  final long entries() {
    return diagonals.values().stream().mapToLong(diagonal -> diagonal.length).sum();
  }

  @Override
  final Encoder encoder(Ring ring, double scale) {
    return (giant, baby) -> {
      // Slots of period n make a polynomial in X^(N/2n).
      long[] coefficients = diagonal(giant, baby).toCenteredLongs();
      long[] compact = new long[2 * entries(giant + baby).length];
      Arrays.setAll(compact, k -> coefficients[k * (coefficients.length / compact.length)]);
      return CompactPoly.of(ring, compact);
    };
  }
}
