package org.polyring.schemes.bfv;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Executor;
import org.polyring.schemes.integer.IntegerParameters;
import org.polyring.schemes.internal.base.ParametersFormat;

/**
 * The parameters of BFV. The primes are all alike, and together hold the noise of the depth.
 */
public interface BfvParameters extends IntegerParameters {
  /** For Java serialization. */
  long serialVersionUID = 1;

  /** A builder for depth 1 and 128-bit security. */
  static Builder builder() {
    return new BfvBuilder();
  }

  /** Reads what {@link #writeTo} wrote, and checks its security again. */
  static BfvParameters read(InputStream in) throws IOException {
    return ParametersFormat.requireSecure(readInsecure(in));
  }

  /** As {@link #read}, but also accepts insecure parameters. */
  static BfvParameters readInsecure(InputStream in) throws IOException {
    return new BfvBuilder().read(in);
  }

  @Override
  Bfv scheme();

  /** Equal parameters whose operations share their limbs with an executor. */
  BfvParameters withExecutor(Executor executor);

  /** Chooses the parameters of BFV. */
  interface Builder extends IntegerParameters.Builder<Builder, BfvParameters> {}
}
