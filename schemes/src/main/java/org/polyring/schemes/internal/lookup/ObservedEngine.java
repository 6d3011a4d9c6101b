package org.polyring.schemes.internal.lookup;

import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.IntConsumer;

/** Another engine, which tells a listener the size of each batch that it has run. */
public record ObservedEngine(LookupEngine engine, IntConsumer listener) implements LookupEngine {
  @Override
  public List<long[]> lookUp(List<Lookup> batch) {
    List<long[]> results = engine.lookUp(batch);
    listener.accept(batch.size());
    return results;
  }

  @Override
  public LookupEngine withExecutor(Executor executor) {
    return new ObservedEngine(engine.withExecutor(executor), listener);
  }
}
