package org.polyring.schemes.internal.algebra;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.engine.Body;
import org.polyring.schemes.internal.engine.Engine;
import org.polyring.schemes.internal.keys.Keyring;
import org.polyring.schemes.internal.plain.PlainMatrix;
import org.polyring.schemes.internal.rules.Rules;
import org.polyring.schemes.internal.rules.Shape;

/**
 * Rotations of one ciphertext that share its decomposition (Halevi and Shoup, "Faster homomorphic
 * linear transformations in HElib", 2018). They stay modulo QP while they are summed, so the division
 * by P comes once (Bossuat, Mouchet, Troncoso-Pastoriza and Hubaux, 2021).
 *
 * <p>The rules judge such a sum as a whole, so a {@link Wide} has no shape. It serves one step.
 */
public final class Hoisting {
  /** P times a ciphertext, modulo QP. */
  public static final class Wide {
    private final Body body;

    private Wide(Body body) {
      this.body = body;
    }
  }

  private final Rules rules;
  private final Engine engine;
  private final Keyring keys;
  private final Memory memory;
  private final Value x;
  private final int level;
  private @Nullable Body digits;

  Hoisting(Rules rules, Engine engine, Keyring keys, Memory memory, Value x) {
    this.rules = rules;
    this.engine = engine;
    this.keys = keys;
    this.memory = memory;
    this.x = x;
    this.level = x.level();
  }

  /** Refuses before any work, unless each step has its key. */
  public void requireKeys(int[] steps) {
    for (int step : steps) {
      for (int term : keys.route(step, level)) {
        if (element(term) != 1) {
          keys.require(element(term), level, KeyRequest.rotations(term));
        }
      }
    }
  }

  /** A shape with the noise of those key switches that a step's route takes beyond the first. */
  public Shape detoured(Shape shape, int step) {
    int more = keys.route(step, level).length - 1;
    return more == 0
        ? shape
        : rules.noisier(shape, rules.keySwitchNoise(level).shift(Bits.of((double) more) / 2));
  }

  /** The ciphertext, rotated left. */
  public Wide rotation(int step) {
    if (element(step) == 1) {
      return made(engine.widen(x.body(), level));
    }
    if (digits == null) {
      digits = memory.track(engine.decompose(x.body(), level));
    }
    int[] route = keys.route(step, level);
    return along(made(engine.hoistedAutomorphism(digits, element(route[0]), level)), route, 1);
  }

  /** For each group of a matrix's plan, the sum of its diagonals times the rotations by baby steps. */
  public List<Wide> groupSums(PlainMatrix matrix, double scale) {
    Map<Integer, Body> babies = new HashMap<>();
    matrix.plan.babySteps().forEach(step -> babies.put(step, rotation(step).body));
    forgetDigits();
    List<Wide> sums =
        engine.groupSums(matrix, scale, babies, level).stream().map(this::made).toList();
    babies.values().forEach(memory::release);
    return sums;
  }

  private void forgetDigits() {
    if (digits != null) {
      memory.release(digits);
      digits = null;
    }
  }

  public Wide add(Wide a, Wide b) {
    Wide sum = made(engine.addWide(a.body, b.body, level));
    memory.release(a.body);
    memory.release(b.body);
    return sum;
  }

  /** A sum, rotated left. */
  public Wide rotate(Wide a, int step) {
    return element(step) == 1 ? a : along(a, keys.route(step, level), 0);
  }

  private Wide along(Wide a, int[] route, int from) {
    if (from == route.length) {
      return a;
    }
    Wide rotated = made(engine.automorphismWide(a.body, element(route[from]), level));
    memory.release(a.body);
    return along(rotated, route, from + 1);
  }

  /** Divides by P, and by the primes above the level of the result. */
  public Value modDown(Wide a, Shape result) {
    Body body = memory.track(engine.modDown(a.body, level, result.level()));
    memory.release(a.body);
    return new Value(result, body);
  }

  private int element(int step) {
    return rules.chain.rotations().element(step);
  }

  private Wide made(Body body) {
    return new Wide(memory.track(body));
  }
}
