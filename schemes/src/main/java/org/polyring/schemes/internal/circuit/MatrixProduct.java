package org.polyring.schemes.internal.circuit;

import java.util.ArrayList;
import java.util.List;
import org.polyring.schemes.internal.algebra.Arithmetic;
import org.polyring.schemes.internal.algebra.Hoisting;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.plain.BabyGiantPlan;
import org.polyring.schemes.internal.plain.PlainMatrix;
import org.polyring.schemes.internal.rules.Shape;

/** A matrix times a ciphertext of any scheme, by baby steps and giant steps. */
public final class MatrixProduct {
  private MatrixProduct() {}

  /** The matrix is encoded at a scale, and the product is divided down to a level no higher. */
  public static Value of(Arithmetic on, PlainMatrix matrix, double scale, Value x, int level) {
    BabyGiantPlan plan = matrix.plan;
    Hoisting wide = on.hoisting(x);
    Shape keyed = on.rules.keyed(x.shape(), 2, on.keys.fingerprint());
    for (int step : plan.babySteps()) {
      keyed = wide.detoured(keyed, step);
    }
    for (List<BabyGiantPlan.Group> side : List.of(plan.left(), plan.right())) {
      for (int i = 0; i < side.size(); i++) {
        keyed = wide.detoured(keyed, BabyGiantPlan.stride(side, i));
      }
    }
    Shape result = on.rules.checked(on.rules.transformed(keyed, matrix.gain(), scale, level));
    wide.requireKeys(plan.rotations());

    List<Hoisting.Wide> sums = wide.groupSums(matrix, scale);
    List<Hoisting.Wide> sides = new ArrayList<>();
    int split = plan.left().size();
    if (split > 0) {
      sides.add(horner(wide, plan.left(), sums.subList(0, split)));
    }
    if (split < sums.size()) {
      sides.add(horner(wide, plan.right(), sums.subList(split, sums.size())));
    }
    return wide.modDown(sides.stream().reduce(wide::add).orElseThrow(), result);
  }

  /** Each group's sum, rotated by its giant step: from the farthest group inwards. */
  private static Hoisting.Wide horner(
      Hoisting wide, List<BabyGiantPlan.Group> side, List<Hoisting.Wide> sums) {
    Hoisting.Wide total = wide.rotate(sums.get(0), BabyGiantPlan.stride(side, 0));
    for (int i = 1; i < side.size(); i++) {
      total = wide.rotate(wide.add(total, sums.get(i)), BabyGiantPlan.stride(side, i));
    }
    return total;
  }
}
