package org.polyring.schemes.ckks;

import java.io.InvalidObjectException;
import java.io.Serial;
import java.io.Serializable;
import java.util.Locale;
import java.util.concurrent.Executor;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.polyring.schemes.internal.base.BaseParameters;
import org.polyring.schemes.internal.base.ParametersFormat;
import org.polyring.schemes.internal.base.Revival;
import org.polyring.schemes.internal.bootstrap.BootstrapPlan;
import org.polyring.schemes.internal.chain.Request;
import org.polyring.schemes.internal.circuit.CkksLevelling;
import org.polyring.schemes.internal.plain.CkksCodec;
import org.polyring.schemes.internal.plain.CkksPlain;
import org.polyring.schemes.internal.plain.Plain;
import org.polyring.schemes.internal.rules.CkksRules;
import org.polyring.schemes.internal.rules.Ladder;
import org.polyring.schemes.internal.rules.Slots;

@SuppressWarnings("serial") // No field is written.
final class DefaultCkksParameters extends BaseParameters implements CkksParameters {
  static final String NAME = "CKKS";
  static final Revival<CkksParameters> REVIVAL = new Revival<>(CkksParameters::readInsecure);

  final CkksRules ckksRules;
  final CkksCodec codec;
  final CkksLevelling levelling;
  private final @Nullable BootstrapPlan bootstrapping;

  DefaultCkksParameters(CkksRules rules, Request request, @Nullable BootstrapPlan bootstrapping) {
    super(
        rules,
        request.security(),
        format(rules, request, bootstrapping),
        bootstrapping == null ? null : bootstrapping.keys());
    this.ckksRules = rules;
    this.codec = new CkksCodec(rules);
    this.levelling = new CkksLevelling(rules);
    this.bootstrapping = bootstrapping;
  }

  private static ParametersFormat format(
      CkksRules rules, Request request, @Nullable BootstrapPlan plan) {
    Ladder ladder = rules.ladder;
    long guard = LongStream.of(rules.chain.guard()).findAny().orElse(0);
    return new ParametersFormat(NAME, rules, request, guard == 0 ? 1 : 2, (fields, version) -> {
      fields
          .putInt(ladder.slotCount())
          .put((byte) ladder.scaleBits())
          .putDouble(ladder.magnitudeBound());
      if (version > 1) {
        fields.putLong(guard);
      }
      if (plan != null && plan.wish.sharesLevels()) {
        fields.put(BootstrapPlan.SHARED_PRIMES).putDouble(plan.range()).put((byte) plan.level());
      } else if (plan != null) {
        fields.put(BootstrapPlan.OWN_PRIMES).putDouble(plan.range());
      }
    });
  }

  @Override
  protected Plain mask(Number c, Slots slots) {
    return CkksPlain.mask(this, codec, c.doubleValue(), slots);
  }

  @Override
  public boolean hasGuardPrime() {
    return rules.chain.guard().length > 0;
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
  public boolean canBootstrap() {
    return bootstrapping != null;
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
        "Values: inputs in %s and results of at most %.6g, at scale 2^%d, with a fresh error near 2^-%.1f%s",
        inputRange(),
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
