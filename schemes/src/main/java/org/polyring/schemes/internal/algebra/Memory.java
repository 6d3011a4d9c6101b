package org.polyring.schemes.internal.algebra;

import java.util.ArrayList;
import java.util.List;
import org.polyring.schemes.internal.engine.Body;
import org.polyring.schemes.internal.engine.Engine;

/** The bodies that one call has made, which go back to the engine unless they are its results. */
final class Memory {
  private final Engine engine;

  /** In the order of their making. */
  private final List<Body> live = new ArrayList<>();

  Memory(Engine engine) {
    this.engine = engine;
  }

  Body track(Body made) {
    live.add(made);
    return made;
  }

  /** Hands a body over to the caller, and says whether it was this call's to give. */
  boolean disown(Body body) {
    return live.removeIf(each -> each == body);
  }

  void release(Body body) {
    if (disown(body)) {
      engine.release(body);
    }
  }

  /** The bodies that are alive now. */
  List<Body> snapshot() {
    return new ArrayList<>(live);
  }

  void releaseAllBut(List<Body> kept) {
    for (Body body : snapshot()) {
      if (!holds(kept, body)) {
        release(body);
      }
    }
  }

  private static boolean holds(List<Body> bodies, Body body) {
    for (Body each : bodies) {
      if (each == body) {
        return true;
      }
    }
    return false;
  }
}
