package org.polyring.schemes.internal.algebra;

import java.util.ArrayList;
import java.util.List;
import org.polyring.schemes.internal.engine.Body;

/** Marks a stretch of a circuit, so that what it made on the way does not outlive it. */
public final class Scope {
  private final Memory memory;
  private final List<Body> older;

  Scope(Memory memory) {
    this.memory = memory;
    this.older = memory.snapshot();
  }

  /** Returns a result, and ends all else that was made since the mark. A loop may call this again. */
  public Value keep(Value result) {
    return keep(List.of(result)).get(0);
  }

  /** The same for several results. */
  public List<Value> keep(List<Value> results) {
    List<Body> kept = new ArrayList<>(older);
    results.forEach(result -> kept.add(result.body()));
    memory.releaseAllBut(kept);
    return results;
  }
}
