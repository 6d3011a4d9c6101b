package org.polyring.schemes.internal.circuit;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.polyring.CompactPoly;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.SwitchingKey;
import org.polyring.schemes.internal.circuit.BabyGiantPlan.Group;
import org.polyring.schemes.internal.circuit.Workspace.Lease;

/**
 * An encoded matrix times a ciphertext of any scheme, with double hoisting (Bossuat, Mouchet,
 * Troncoso-Pastoriza and Hubaux, 2021). The baby steps share one decomposition, and every sum
 * stays modulo QP, so the division by P comes once, at the end. Immutable and thread-safe.
 */
public final class DiagonalProduct {
  /** Encodes the diagonal of a step, rotated right by {@code giant}, in the extended ring. */
  public interface Encoder {
    CompactPoly encode(int step, int giant);
  }

  private final BabyGiantPlan plan;
  private final Map<Integer, List<CompactPoly>> diagonals = new HashMap<>();

  public DiagonalProduct(BabyGiantPlan plan, Encoder encoder) {
    this.plan = plan;
    plan.groups()
        .forEach(group -> diagonals.put(
            group.giant(),
            group.babies().stream()
                .map(baby -> encoder.encode(group.giant() + baby, group.giant()))
                .toList()));
  }

  /** Returns P times the product, as two parts in the extended ring of x's level. */
  public List<NttPoly> apply(List<NttPoly> x, IntFunction<SwitchingKey> keys, Lease lease) {
    var run = new Run(lease.chain().keySwitch(x.get(0).ring().limbCount()), keys, lease);
    Map<Integer, List<NttPoly>> groups = run.groupSums(run.babies(x));
    List<NttPoly> left = run.horner(plan.left(), groups);
    List<NttPoly> right = run.horner(plan.right(), groups);
    return right == null ? requireNonNull(left) : run.add(left, right);
  }

  private final class Run {
    private final KeySwitch keySwitch;
    private final Ring extended;
    private final IntFunction<SwitchingKey> keys;
    private final Lease lease;

    Run(KeySwitch keySwitch, IntFunction<SwitchingKey> keys, Lease lease) {
      this.keySwitch = keySwitch;
      this.extended = keySwitch.extendedRing();
      this.keys = keys;
      this.lease = lease;
    }

    /** P times x, rotated by each baby step. */
    Map<Integer, List<NttPoly>> babies(List<NttPoly> x) {
      var babies = new HashMap<Integer, List<NttPoly>>();
      NttPoly body = keySwitch.scaleUp(x.get(0), lease.take(extended));
      var steps = plan.babySteps().tailSet(1);
      if (!steps.isEmpty()) {
        List<NttPoly> digits = decompose(x.get(1));
        steps.forEach(step -> babies.put(step, rotate(body, digits, step)));
        lease.release(digits);
      }
      babies.put(0, List.of(body, keySwitch.scaleUp(x.get(1), lease.take(extended))));
      return babies;
    }

    /** For each giant step, the sum of its diagonals times their babies, which it releases. */
    Map<Integer, List<NttPoly>> groupSums(Map<Integer, List<NttPoly>> babies) {
      var sums = new HashMap<Integer, List<NttPoly>>();
      // A limb of the babies stays in the cache for all groups. An executor needs several to share.
      int width = extended.executor().isPresent() ? extended.limbCount() : 1;
      for (int part = 0; part < 2; part++) {
        plan.groups()
            .forEach(group -> sums.computeIfAbsent(group.giant(), giant -> new ArrayList<>())
                .add(lease.take(extended)));
        for (int from = 0; from < extended.limbCount(); from += width) {
          sumGroups(babies, part, extended.limbs(from, from + width), sums);
        }
        for (List<NttPoly> baby : babies.values()) {
          lease.release(baby.subList(part, part + 1));
        }
      }
      return sums;
    }

    private void sumGroups(
        Map<Integer, List<NttPoly>> babies,
        int part,
        Ring limbs,
        Map<Integer, List<NttPoly>> sums) {
      var views = new HashMap<Integer, NttPoly>();
      babies.forEach((step, baby) -> views.put(step, baby.get(part).restrict(limbs)));
      plan.groups()
          .forEach(group -> CompactPoly.innerProduct(
              group.babies().stream()
                  .map(step -> requireNonNull(views.get(step)))
                  .toList(),
              requireNonNull(diagonals.get(group.giant())),
              requireNonNull(sums.get(group.giant())).get(part).restrict(limbs)));
    }

    @Nullable
    List<NttPoly> horner(List<Group> side, Map<Integer, List<NttPoly>> groups) {
      List<NttPoly> sum = null;
      for (int i = 0; i < side.size(); i++) {
        sum = add(sum, requireNonNull(groups.get(side.get(i).giant())));
        int stride = BabyGiantPlan.stride(side, i);
        if (stride != 0) {
          List<NttPoly> unrotated = sum;
          NttPoly mask = lease.take(keySwitch.outputRing());
          List<NttPoly> digits = decompose(keySwitch.modDown().apply(unrotated.get(1), mask));
          lease.release(List.of(mask, unrotated.get(1)));
          sum = rotate(unrotated.get(0), digits, stride);
          lease.release(digits);
          lease.release(unrotated);
        }
      }
      return sum;
    }

    private List<NttPoly> decompose(NttPoly mask) {
      return keySwitch.decompose(mask, lease.take(extended, keySwitch.digitCount()));
    }

    /** Rotates the ciphertext that has this first part, and whose second has these digits. */
    private List<NttPoly> rotate(NttPoly body, List<NttPoly> digits, int step) {
      return keySwitch.automorphism(body, digits, keys.apply(step), lease.take(extended, 2));
    }

    /** Adds the sum into the term, and releases it. */
    List<NttPoly> add(@Nullable List<NttPoly> sum, List<NttPoly> term) {
      if (sum != null) {
        term.get(0).add(sum.get(0), term.get(0));
        term.get(1).add(sum.get(1), term.get(1));
        lease.release(sum);
      }
      return term;
    }
  }
}
