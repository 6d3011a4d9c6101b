package org.polyring.schemes.internal.circuit;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.polyring.CompactPoly;
import org.polyring.NttPoly;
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
    plan.groups().forEach(group -> diagonals.put(
        group.giant(),
        group.babies().stream()
            .map(baby -> encoder.encode(group.giant() + baby, group.giant()))
            .toList()));
  }

  /** Returns P times the product, as two parts in the extended ring of x's level. */
  public List<NttPoly> apply(List<NttPoly> x, IntFunction<SwitchingKey> keys, Lease lease) {
    return new Run(x, keys, lease).product();
  }

  private final class Run {
    private final IntFunction<SwitchingKey> keys;
    private final Lease lease;
    private final KeySwitch keySwitch;
    private final List<NttPoly> digits;
    private final Map<Integer, List<NttPoly>> babies = new HashMap<>();

    Run(List<NttPoly> x, IntFunction<SwitchingKey> keys, Lease lease) {
      this.keys = keys;
      this.lease = lease;
      keySwitch = lease.chain().keySwitch(x.get(0).ring().limbCount());
      digits = lease.take(keySwitch.extendedRing(), keySwitch.digitCount());
      List<NttPoly> raised = pair();
      keySwitch.scaleUp(x.get(0), raised.get(0));
      keySwitch.scaleUp(x.get(1), raised.get(1));
      babies.put(0, raised);
      var steps = plan.babySteps().tailSet(1);
      if (!steps.isEmpty()) {
        keySwitch.decompose(x.get(1), digits);
      }
      for (int step : steps) {
        babies.put(step, rotate(raised.get(0), step));
      }
    }

    List<NttPoly> product() {
      List<NttPoly> sum = horner(plan.left());
      List<NttPoly> other = horner(plan.right());
      babies.values().forEach(lease::release);
      lease.release(digits);
      return other == null ? requireNonNull(sum) : add(sum, other);
    }

    private @Nullable List<NttPoly> horner(List<Group> side) {
      List<NttPoly> sum = null;
      for (int i = 0; i < side.size(); i++) {
        sum = add(sum, innerProduct(side.get(i)));
        int stride = BabyGiantPlan.stride(side, i);
        if (stride != 0) {
          List<NttPoly> unrotated = sum;
          NttPoly mask = lease.take(keySwitch.outputRing());
          keySwitch.decompose(keySwitch.modDown().apply(unrotated.get(1), mask), digits);
          sum = rotate(unrotated.get(0), stride);
          lease.release(List.of(mask, unrotated.get(0), unrotated.get(1)));
        }
      }
      return sum;
    }

    private List<NttPoly> innerProduct(Group group) {
      List<NttPoly> sum = pair();
      for (int part = 0; part < 2; part++) {
        int index = part;
        CompactPoly.innerProduct(
            group.babies().stream()
                .map(baby -> requireNonNull(babies.get(baby)).get(index))
                .toList(),
            requireNonNull(diagonals.get(group.giant())),
            sum.get(part));
      }
      return sum;
    }

    /** Rotates the ciphertext that has this first part, and whose second is in the digits. */
    private List<NttPoly> rotate(NttPoly body, int step) {
      SwitchingKey key = keys.apply(step);
      List<NttPoly> rotated = keySwitch.multiply(digits, key, pair());
      NttPoly moved = body.automorphism(key.galoisElement(), lease.take(body.ring()));
      rotated.get(0).add(moved, rotated.get(0));
      lease.release(List.of(moved));
      return rotated;
    }

    private List<NttPoly> add(@Nullable List<NttPoly> sum, List<NttPoly> term) {
      if (sum != null) {
        term.get(0).add(sum.get(0), term.get(0));
        term.get(1).add(sum.get(1), term.get(1));
        lease.release(sum);
      }
      return term;
    }

    private List<NttPoly> pair() {
      return lease.take(keySwitch.extendedRing(), 2);
    }
  }
}
