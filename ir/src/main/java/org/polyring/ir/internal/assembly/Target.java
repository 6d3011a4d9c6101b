package org.polyring.ir.internal.assembly;

import java.util.List;
import java.util.function.Supplier;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.value.EngineSpace;

/** What a step writes into. */
public sealed interface Target {
  /** Returns a key that is equal among the steps that may use each other's buffers. */
  Object shape();

  /** Returns what makes a buffer. */
  Supplier<Object> fresh();

  /** Tells whether a buffer that has served one value can serve another. */
  boolean isReusable();

  /** A polynomial of the engine, in one form. */
  record Polynomial(EngineSpace space, boolean ntt) implements Target {
    @Override
    public Object shape() {
      return List.of(space.ring(), ntt);
    }

    @Override
    public Supplier<Object> fresh() {
      return () -> space.zero(ntt);
    }

    @Override
    public boolean isReusable() {
      return space.ring().hasDegree();
    }
  }

  /** Any other value, such as a ciphertext. */
  record Other(ValueType shape, Supplier<Object> fresh) implements Target {
    @Override
    public boolean isReusable() {
      return true;
    }
  }
}
