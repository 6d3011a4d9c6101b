package org.polyring.schemes.bgv;

import java.io.InvalidObjectException;
import java.io.Serial;
import java.io.Serializable;
import java.util.concurrent.Executor;
import org.polyring.schemes.internal.base.ParametersFormat;
import org.polyring.schemes.internal.base.ResidueParameters;
import org.polyring.schemes.internal.base.Revival;
import org.polyring.schemes.internal.chain.Request;
import org.polyring.schemes.internal.rules.BgvRules;

@SuppressWarnings("serial") // No field is written.
final class DefaultBgvParameters extends ResidueParameters implements BgvParameters {
  static final String NAME = "BGV";
  static final Revival<BgvParameters> REVIVAL = new Revival<>(BgvParameters::readInsecure);

  DefaultBgvParameters(BgvRules rules, Request request) {
    super(NAME, rules, request);
  }

  @Override
  public Bgv scheme() {
    return new DefaultBgv(this);
  }

  @Override
  public BgvParameters withExecutor(Executor executor) {
    var builder = new BgvBuilder();
    builder.executor(executor);
    return ParametersFormat.fromBytes(toBytes(), builder::read);
  }

  @Serial
  private Object writeReplace() {
    return new BgvParameters$Stored(toBytes());
  }
}

/** The serial form, under the name that stored streams have for it. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record BgvParameters$Stored(byte[] bytes) implements Serializable {
  @Serial
  private Object readResolve() throws InvalidObjectException {
    return DefaultBgvParameters.REVIVAL.resolve(bytes);
  }
}
