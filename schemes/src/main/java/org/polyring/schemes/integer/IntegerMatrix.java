package org.polyring.schemes.integer;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import org.polyring.CompactPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.circuit.BabyGiantPlan;
import org.polyring.schemes.internal.circuit.DiagonalProduct;
import org.polyring.schemes.internal.circuit.Matrices;

/**
 * A matrix modulo t in the clear, for BGV and BFV. Their slots are two rows, which rotate apart, and
 * a matrix acts on each row alike.
 *
 * <p>It is encoded where it is used, and keeps its last form, so make it once. A diagonal that
 * repeats with period n then takes 2n words a limb, whatever the degree. Immutable and thread-safe.
 */
public final class IntegerMatrix {
  /** The encoded diagonals, and by how many bits their sum can enlarge the noise. */
  record Encoding(Ring ring, DiagonalProduct product, double gainBits) {}

  final IntegerParameters parameters;
  final BabyGiantPlan plan;
  private final int period;
  private final SortedMap<Integer, long[]> diagonals;
  private volatile @Nullable Encoding last;

  private IntegerMatrix(
      IntegerParameters parameters, int period, SortedMap<Integer, long[]> diagonals) {
    this.parameters = parameters;
    this.period = period;
    this.diagonals = diagonals;
    this.plan = BabyGiantPlan.of(diagonals.keySet(), period);
  }

  /**
   * The matrix with these rows. In each row of slots it reads as many as it has columns, writes as
   * many as it has rows, and leaves zero in the others. For a small matrix, {@link #periodic} takes
   * far less time and memory.
   */
  public static IntegerMatrix of(IntegerParameters parameters, long[][] rows) {
    int columns = Matrices.columns(lengths(rows), parameters.rowLength());
    return dense(parameters, rows, columns, parameters.rowLength());
  }

  /**
   * The matrix with these rows, for a vector that repeats over a whole row of slots. The period is
   * the least power of two that holds a row and a column, and the product repeats alike. On a
   * vector that does not repeat, the result is not the product.
   */
  public static IntegerMatrix periodic(IntegerParameters parameters, long[][] rows) {
    int columns = Matrices.columns(lengths(rows), parameters.rowLength());
    return dense(parameters, rows, columns, Matrices.period(rows.length, columns));
  }

  /** The keys for any matrix of this shape from {@link #of}, for one who does not know its entries. */
  public static KeyRequest keyRequest(IntegerParameters parameters, int rows, int columns) {
    return KeyRequest.rotations(
        Matrices.plan(rows, columns, parameters.rowLength()).rotations());
  }

  /**
   * The map from x to the sum over k of {@code diagonals[k]} times x rotated left by {@code
   * steps[k]}. A diagonal's length is a power of two; one shorter than a row of slots repeats.
   */
  public static IntegerMatrix ofDiagonals(
      IntegerParameters parameters, int[] steps, long[][] diagonals) {
    int period = parameters.rowLength();
    return new IntegerMatrix(
        parameters,
        period,
        Matrices.diagonals(steps, lengths(diagonals), period, k -> diagonals[k].clone()));
  }

  private static IntegerMatrix dense(
      IntegerParameters parameters, long[][] rows, int columns, int period) {
    Matrices.Entry<long[]> entry = (row, column, diagonal) -> diagonal[row] = rows[row][column];
    return new IntegerMatrix(
        parameters, period, Matrices.diagonals(rows.length, columns, period, long[]::new, entry));
  }

  private static int[] lengths(long[][] arrays) {
    return Arrays.stream(arrays).mapToInt(array -> array.length).toArray();
  }

  /** The rotation keys that a product needs. They depend on the shape, not on the entries. */
  public KeyRequest keyRequest() {
    return KeyRequest.rotations(plan.rotations());
  }

  Encoding encoded(Ring extended) {
    Encoding known = last;
    if (known == null || !known.ring.equals(extended)) {
      long entries =
          diagonals.values().stream().mapToLong(diagonal -> diagonal.length).sum();
      Matrices.requireRoom(2 * entries * extended.limbCount());
      var encoder = new Encoder(extended);
      known = new Encoding(extended, new DiagonalProduct(plan, encoder), encoder.gainBits);
      last = known;
    }
    return known;
  }

  private final class Encoder implements DiagonalProduct.Encoder {
    private final Ring extended;
    private double gainBits = Double.NEGATIVE_INFINITY;

    Encoder(Ring extended) {
      this.extended = extended;
    }

    @Override
    public CompactPoly encode(int step, int giant) {
      long[] diagonal = requireNonNull(diagonals.get(Math.floorMod(step, period)));
      long[] slots = new long[parameters.slotCount()];
      Arrays.setAll(slots, j -> diagonal[Math.floorMod(j - giant, diagonal.length)]);
      Encoders encoders = parameters.encoders.get();
      Poly message = encoders.fromSlots(slots);
      gainBits = Bits.sum(gainBits, encoders.peakBits(message));

      // Slots of period n make a polynomial in X^(N/2n).
      long[] coefficients = message.toCenteredLongs();
      long[] compact = new long[2 * diagonal.length];
      Arrays.setAll(compact, k -> coefficients[k * (coefficients.length / compact.length)]);
      return CompactPoly.of(extended, compact);
    }
  }

  @Override
  public String toString() {
    return "integer matrix of %d diagonals, with keys for %s"
        .formatted(diagonals.size(), plan.keySteps());
  }
}
