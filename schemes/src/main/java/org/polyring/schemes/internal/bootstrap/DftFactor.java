package org.polyring.schemes.internal.bootstrap;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.TreeSet;
import org.polyring.schemes.internal.plain.BabyGiantPlan;
import org.polyring.schemes.internal.plain.ComplexDiagonals;
import org.polyring.schemes.internal.plain.Complexes;

/**
 * A few consecutive butterfly layers of the CKKS decoding, merged into one sparse unitary matrix
 * (Chen, Chillotti and Song, "Improved bootstrapping for approximate homomorphic encryption",
 * 2019).
 *
 * <p>Let entry k of w be m_k + i m_(k+n), for a polynomial m with n slots in the order of generator
 * 5. All factors in turn take w, in bit-reversed order, to the slots over sqrt(n).
 *
 * <p>A factor also rotates, by as much as makes all its steps positive, so that its giant steps
 * need one key and not two. The rotations of neighbouring factors cancel.
 *
 * @param stride the distance between the inputs of a butterfly in the first layer
 * @param length twice that distance in the last layer: the period of the diagonals
 */
record DftFactor(int slots, int stride, int length) {
  /** With more, the rotations saved by a further factor outweigh the limb that it takes. */
  private static final int MAX_LAYERS = 4;

  /** The factors in the order of decoding. The last has the fewest diagonals for its layers. */
  static List<DftFactor> of(int slots) {
    int layers = Integer.numberOfTrailingZeros(slots);
    var factors = new ArrayList<DftFactor>();
    int stride = 1;
    for (int left = Math.max(1, (layers + MAX_LAYERS - 1) / MAX_LAYERS); left > 0; left--) {
      int merged = layers / left;
      factors.add(new DftFactor(slots, stride, stride << merged));
      stride <<= merged;
      layers -= merged;
    }
    return factors;
  }

  int diagonalCount() {
    return Math.min(2 * length / stride - 1, slots / stride);
  }

  /** The plan of this factor in either direction, on vectors of a period that the slots divide. */
  BabyGiantPlan plan(int period) {
    var steps = new TreeSet<Integer>();
    for (int step = stride - length; step < length; step += stride) {
      steps.add(Math.floorMod(step + length - offset(), slots));
    }
    return BabyGiantPlan.of(steps, period);
  }

  /** This factor of the decoding. */
  ComplexDiagonals forward() {
    return rotation(length).after(layers()).after(rotation(-offset()));
  }

  /** This factor of the encoding, which takes them in the opposite order. */
  ComplexDiagonals inverse() {
    return rotation(-offset()).after(layers().adjoint()).after(rotation(length));
  }

  /** The rotation that this factor shares with the one of smaller strides. */
  private int offset() {
    return stride == 1 ? 0 : stride;
  }

  private ComplexDiagonals rotation(int step) {
    return ComplexDiagonals.rotation(slots, step);
  }

  private ComplexDiagonals layers() {
    ComplexDiagonals product = rotation(0);
    for (int distance = stride; distance < length; distance *= 2) {
      product = layer(distance).after(product);
    }
    return product;
  }

  /** Takes x and y, this far apart, to (x + ty)/sqrt(2) and (x - ty)/sqrt(2). */
  private ComplexDiagonals layer(int distance) {
    var diagonals = new TreeMap<Integer, Complexes>();
    Complexes same = diagonals.computeIfAbsent(0, step -> Complexes.zero(2 * distance));
    Complexes ahead = diagonals.computeIfAbsent(distance, step -> Complexes.zero(2 * distance));
    Complexes behind =
        diagonals.computeIfAbsent(slots - distance, step -> Complexes.zero(2 * distance));
    double norm = Math.sqrt(0.5);
    int order = 8 * distance;
    for (int j = 0, exponent = 1; j < distance; j++, exponent = 5 * exponent % order) {
      double angle = 2 * Math.PI * (2 * exponent > order ? exponent - order : exponent) / order;
      double real = norm * StrictMath.cos(angle);
      double imaginary = norm * StrictMath.sin(angle);
      same.add(j, norm, 0);
      ahead.add(j, real, imaginary);
      behind.add(j + distance, norm, 0);
      same.add(j + distance, -real, -imaginary);
    }
    return new ComplexDiagonals(slots, diagonals);
  }
}
