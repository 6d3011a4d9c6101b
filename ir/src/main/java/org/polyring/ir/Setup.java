package org.polyring.ir;

import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.EncryptedFunction.Listener;
import org.polyring.ir.internal.model.Op;
import org.polyring.schemes.Accelerator;

/** What the caller may change about an encrypted function once it is compiled. */
record Setup(
    CompiledFunction function, Listener listener, @Nullable Accelerator device) {
  private static final Listener NOBODY = new Listener() {};

  Setup(CompiledFunction function) {
    this(function, NOBODY, null);
  }

  Setup withOutput(Consumer<String> printed) {
    return new Setup(function.withOutput(printed), listener, device);
  }

  Setup withListener(Listener follower) {
    return new Setup(function, follower, device);
  }

  Setup withDevice(Accelerator accelerator) {
    return new Setup(function, listener, accelerator);
  }

  void stepDone(Op op, long nanos, double bitsLeft) {
    if (!listener.equals(NOBODY)) {
      listener.stepDone(op.name(), function.line(op), Duration.ofNanos(nanos), bitsLeft);
    }
  }
}
