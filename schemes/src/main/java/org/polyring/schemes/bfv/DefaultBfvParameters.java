package org.polyring.schemes.bfv;

import java.io.InvalidObjectException;
import java.io.Serial;
import java.io.Serializable;
import java.util.concurrent.Executor;
import org.polyring.schemes.internal.base.ParametersFormat;
import org.polyring.schemes.internal.base.ResidueParameters;
import org.polyring.schemes.internal.base.Revival;
import org.polyring.schemes.internal.chain.Request;
import org.polyring.schemes.internal.rules.BfvRules;

@SuppressWarnings("serial") // No field is written.
final class DefaultBfvParameters extends ResidueParameters implements BfvParameters {
  static final String NAME = "BFV";
  static final Revival<BfvParameters> REVIVAL = new Revival<>(BfvParameters::readInsecure);

  DefaultBfvParameters(BfvRules rules, Request request) {
    super(NAME, rules, request);
  }

  @Override
  public Bfv scheme() {
    return new DefaultBfv(this);
  }

  @Override
  public BfvParameters withExecutor(Executor executor) {
    var builder = new BfvBuilder();
    builder.executor(executor);
    return ParametersFormat.fromBytes(toBytes(), builder::read);
  }

  @Serial
  private Object writeReplace() {
    return new BfvParameters$Stored(toBytes());
  }
}

/** The serial form, under the name that stored streams have for it. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record BfvParameters$Stored(byte[] bytes) implements Serializable {
  @Serial
  private Object readResolve() throws InvalidObjectException {
    return DefaultBfvParameters.REVIVAL.resolve(bytes);
  }
}
