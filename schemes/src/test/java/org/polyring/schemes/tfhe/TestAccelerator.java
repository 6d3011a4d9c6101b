package org.polyring.schemes.tfhe;

import org.polyring.schemes.Accelerator;
import org.polyring.schemes.internal.lookup.LookupEngines;

/** Gives an evaluator a test's own engine. */
record TestAccelerator(LookupEngines engines) implements Accelerator {
  @Override
  public <T> T unwrap(Class<T> type) {
    return type.cast(engines);
  }

  @Override
  public void close() {}
}
