package org.polyring.schemes.ckks;

import java.io.InvalidObjectException;
import java.io.Serial;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.base.BaseParameters;
import org.polyring.schemes.internal.base.ParametersFormat;
import org.polyring.schemes.internal.base.Revival;
import org.polyring.schemes.internal.bootstrap.BootstrapPlan;
import org.polyring.schemes.internal.chain.Security;
import org.polyring.schemes.internal.circuit.CkksLevelling;
import org.polyring.schemes.internal.plain.CkksCodec;
import org.polyring.schemes.internal.rules.CkksRules;
import org.polyring.schemes.internal.rules.Ladder;

@SuppressWarnings("serial") // No field is written.
final class DefaultCkksParameters extends BaseParameters implements CkksParameters {
  static final String NAME = "CKKS";
  static final Revival<CkksParameters> REVIVAL = new Revival<>(CkksParameters::readInsecure);

  /** Stored parameters name their circuit, since their primes and keys suit no other. */
  private static final byte BOOTSTRAP_VERSION = 1;

  final CkksRules ckksRules;
  final CkksCodec codec;
  final CkksLevelling levelling;
  private final @Nullable BootstrapPlan bootstrapping;

  DefaultCkksParameters(CkksRules rules, Security security, @Nullable BootstrapPlan bootstrapping) {
    super(
        NAME,
        rules,
        security,
        bootstrapping == null ? null : bootstrapping.keys(),
        fields -> writeFields(rules.ladder, bootstrapping, fields));
    this.ckksRules = rules;
    this.codec = new CkksCodec(rules);
    this.levelling = new CkksLevelling(rules);
    this.bootstrapping = bootstrapping;
  }

  private static void writeFields(Ladder ladder, @Nullable BootstrapPlan plan, ByteBuffer fields) {
    fields
        .putInt(ladder.slotCount())
        .put((byte) ladder.scaleBits())
        .putDouble(ladder.magnitudeBound());
    if (plan != null) {
      fields.put(BOOTSTRAP_VERSION).putDouble(plan.range());
    }
  }

  static void readFields(ByteBuffer fields, Builder builder) {
    builder.slots(Checks.powerOfTwo("slots", fields.getInt(), 1, Integer.MAX_VALUE));
    builder.scaleBits(fields.get()).magnitudeBound(fields.getDouble());
    if (fields.hasRemaining()) {
      Checks.range("the version of bootstrapping", fields.get(), 1, BOOTSTRAP_VERSION);
      builder.bootstrapping(fields.getDouble());
    }
  }

  @Override
  public Ckks scheme() {
    return new DefaultCkks(this);
  }

  @Override
  public CkksParameters withExecutor(Executor executor) {
    var builder = new CkksBuilder();
    builder.executor(executor);
    return ParametersFormat.fromBytes(toBytes(), builder::read);
  }

  @Override
  public int scaleBits() {
    return ckksRules.ladder.scaleBits();
  }

  @Override
  public double magnitudeBound() {
    return ckksRules.ladder.magnitudeBound();
  }

  @Override
  public double precisionBits() {
    return ckksRules.ladder.precisionBits(rules.model.fresh(), scale(freshLevel()));
  }

  @Override
  public BootstrapParameters bootstrapParameters() {
    return new BootstrapParameters(this, bootstrapPlan());
  }

  BootstrapPlan bootstrapPlan() {
    if (bootstrapping == null) {
      throw new IllegalArgumentException(
          "these parameters cannot bootstrap; call bootstrapping() on their builder");
    }
    return bootstrapping;
  }

  @Override
  public String explain() {
    return explain(String.format(
        Locale.ROOT,
        "Values: at most %.6g in size, at scale 2^%d, with a fresh error near 2^-%.1f%s",
        magnitudeBound(),
        scaleBits(),
        precisionBits(),
        bootstrapping == null ? "" : "\n" + bootstrapParameters()));
  }

  @Serial
  private Object writeReplace() {
    return new CkksParameters$Stored(toBytes());
  }
}

/** The serial form, under the name that stored streams have for it. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record CkksParameters$Stored(byte[] bytes) implements Serializable {
  @Serial
  private Object readResolve() throws InvalidObjectException {
    return DefaultCkksParameters.REVIVAL.resolve(bytes);
  }
}
