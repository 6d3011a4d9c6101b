package org.polyring.schemes.bgv;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Executor;
import org.polyring.schemes.integer.IntegerParameters;
import org.polyring.schemes.internal.base.ParametersFormat;

/**
 * The parameters of BGV. Each level has a prime that takes the noise of a product back to that of a
 * rounding. Where it can, the builder picks primes that are 1 modulo t, so that scales stay 1.
 */
public interface BgvParameters extends IntegerParameters {
  /** For Java serialization. */
  long serialVersionUID = 1;

  /** A builder for depth 1 and 128-bit security. */
  static Builder builder() {
    return new BgvBuilder();
  }

  /** Reads what {@link #writeTo} wrote, and checks its security again. */
  static BgvParameters read(InputStream in) throws IOException {
    return ParametersFormat.requireSecure(readInsecure(in));
  }

  /** As {@link #read}, but also accepts insecure parameters. */
  static BgvParameters readInsecure(InputStream in) throws IOException {
    return new BgvBuilder().read(in);
  }

  @Override
  Bgv scheme();

  /** Equal parameters whose operations share their limbs with an executor. */
  BgvParameters withExecutor(Executor executor);

  /** Chooses the parameters of BGV. */
  interface Builder extends IntegerParameters.Builder<Builder, BgvParameters> {}
}
