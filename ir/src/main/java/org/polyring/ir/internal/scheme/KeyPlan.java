package org.polyring.ir.internal.scheme;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.polyring.schemes.KeyRequest;

/** The scheme that a function is compiled for, and the keys that its ops have asked for so far. */
public final class KeyPlan {
  private static final int NONE = -1;

  private final Backend<?, ?> backend;
  private final Kept kept;

  /** The highest level at which each step is taken. */
  private final Map<Integer, Integer> rotations = new TreeMap<>();

  private KeyRequest others = KeyRequest.none();
  private int computedLevel = NONE;
  private int variableLevel = NONE;

  public KeyPlan(Backend<?, ?> backend) {
    this.backend = backend;
    this.kept = new Kept(backend.parameters());
  }

  /** Returns the scheme without keys. */
  public Backend<?, ?> backend() {
    return backend;
  }

  /** Returns the plaintexts and matrices that all calls of the function share. */
  public Kept kept() {
    return kept;
  }

  public void need(KeyRequest request, int level) {
    others = others.and(request.atLevel(level));
  }

  public void needBootstrapping() {
    others = others.and(KeyRequest.bootstrapping());
  }

  public void needRotation(int step, int level) {
    if (step != 0) {
      rotations.merge(step, level, Math::max);
    }
  }

  /**
   * Notes a rotation whose amount is computed. A dry run finds its amounts,
   * unless they are variable; then it is put together from the powers of two.
   */
  public void needComputedRotation(boolean variable, int level) {
    if (variable) {
      variableLevel = Math.max(variableLevel, level);
    } else {
      computedLevel = Math.max(computedLevel, level);
    }
  }

  /** Returns all the keys. It starts the dry run if one is needed, which may not get through. */
  public KeyRequest finish(Supplier<Optional<KeyRequest>> dryRun) {
    if (computedLevel != NONE) {
      dryRun
          .get()
          .ifPresentOrElse(
              used -> others = others.and(used), () -> needComputedRotation(true, computedLevel));
    }
    for (int step = 1; variableLevel != NONE && step < backend.rowLength(); step *= 2) {
      needRotation(step, variableLevel);
    }
    var byLevel = new TreeMap<Integer, List<Integer>>();
    rotations.forEach((step, level) ->
        byLevel.computeIfAbsent(level, key -> new ArrayList<>()).add(step));
    byLevel.forEach((level, steps) ->
        need(KeyRequest.rotations(steps.stream().mapToInt(step -> step).toArray()), level));
    return others;
  }
}
