package org.polyring.schemes.internal.plain;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import org.polyring.CompactPoly;
import org.polyring.Ring;
import org.polyring.encoding.CkksEncoder;
import org.polyring.encoding.Rotations;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.rules.Gain;

/** A matrix of CKKS. */
public class ComplexMatrix extends PlainMatrix {
  private record Subring(CkksEncoder encoder, Ring ring) {}

  private final ComplexDiagonals diagonals;
  private final Gain gain;

  public ComplexMatrix(ComplexDiagonals diagonals, BabyGiantPlan plan, Gain.Extent extent) {
    super(plan);
    this.diagonals = diagonals;
    double squares = diagonals.largestRowSum(square -> square);
    if (!Double.isFinite(squares)) {
      throw new IllegalArgumentException("an entry of the matrix is NaN, infinite or past 2^511");
    }
    gain = new Gain(
        diagonals.largestRowSum(Math::sqrt),
        Bits.of(squares) / 2,
        diagonals.diagonals().values().stream().allMatch(Complexes::isReal),
        extent,
        diagonals.diagonals().size(),
        plan.groups().size());
  }

  @Override
  public final Gain gain() {
    return gain;
  }

  /** The diagonal of a giant step plus a baby step, rotated right by the giant step. */
  public final Complexes diagonal(int giant, int baby) {
    int step = Math.floorMod(giant + baby, diagonals.period());
    return requireNonNull(diagonals.diagonals().get(step)).rotate(-giant);
  }

  /** That of the order of the slots. */
  protected int generator() {
    return Chain.GENERATOR;
  }

  @Override
  final long entries() {
    return diagonals.diagonals().values().stream().mapToLong(Complexes::length).sum();
  }

  @Override
  final Encoder encoder(Ring ring, double scale) {
    var subrings = new HashMap<Integer, Subring>();
    return (giant, baby) -> {
      Complexes values = diagonal(giant, baby);
      Subring small = subrings.computeIfAbsent(
          values.length(),
          n -> new Subring(
              CkksEncoder.of(Rotations.of(2 * n, generator()), n),
              Ring.rns(2 * n, ring.limbModuli())));
      return CompactPoly.of(
          ring, small.encoder.encode(values.real(), values.imaginary(), scale, small.ring));
    };
  }
}
