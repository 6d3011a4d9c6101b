package org.polyring.ir.internal.run;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.polyring.Ring;
import org.polyring.internal.Limits;
import org.polyring.ir.internal.value.Values;

/** What lasts for one call from outside. Closing it wipes the secrets that the call made. */
public final class Invocation implements AutoCloseable {
  /** Regions and calls multiply, so their total is bounded too, to stay within the JVM's stack. */
  private static final int MAX_BLOCKS = 4 * Limits.MAX_NESTING;

  final Consumer<String> output;
  final @Nullable Object context;
  final Map<Object, Object> globals = new HashMap<>();

  /** Weak, so that a long loop does not hold every value that it ever made. */
  private final List<WeakReference<Object>> secrets = new ArrayList<>();

  boolean sawSecrets;
  private int purgeAt = 1024;
  private int calls;
  private int blocks;

  public Invocation(Consumer<String> output, @Nullable Object context) {
    this.output = output;
    this.context = context;
  }

  /** Notes a secret value that nothing outside this call refers to. */
  public void wipeLater(Object secret) {
    if (secrets.size() >= purgeAt) {
      // A tensor that is updated in place comes again and again.
      Set<@Nullable Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
      secrets.removeIf(reference -> !seen.add(reference.get()));
      purgeAt = 2 * secrets.size() + 1024;
    }
    sawSecrets = true;
    secrets.add(new WeakReference<>(secret));
  }

  /** Calls a routine that lies so many calls deeper, those that were inlined included. */
  Object[] call(Routine routine, int levels, Object[] arguments) {
    calls += levels;
    if (calls + routine.inlinedDepth > Limits.MAX_NESTING) {
      throw new IllegalArgumentException(
          "calls are nested past the limit of " + Limits.MAX_NESTING + " levels");
    }
    Object[] results = routine.run(this, arguments, values -> values);
    calls -= levels;
    return results;
  }

  void enterBlock() {
    if (++blocks > MAX_BLOCKS) {
      throw new IllegalArgumentException(
          "calls and regions together are nested past the limit of " + MAX_BLOCKS + " levels");
    }
  }

  void leaveBlock() {
    blocks--;
  }

  @Override
  public void close() {
    secrets.forEach(reference -> Values.wipe(reference.get()));
    if (sawSecrets) {
      Ring.wipeScratch();
    }
  }
}
