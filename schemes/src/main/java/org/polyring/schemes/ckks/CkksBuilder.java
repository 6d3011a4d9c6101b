package org.polyring.schemes.ckks;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.base.BaseBuilder;
import org.polyring.schemes.internal.base.ParametersFormat;
import org.polyring.schemes.internal.bootstrap.BootstrapPlan;
import org.polyring.schemes.internal.bootstrap.Wish;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.chain.NoiseModel;
import org.polyring.schemes.internal.chain.Request;
import org.polyring.schemes.internal.chain.Search;
import org.polyring.schemes.internal.rules.CkksRules;

/** Collects the settings of CKKS. */
final class CkksBuilder extends BaseBuilder<CkksParameters.Builder, CkksParameters>
    implements CkksParameters.Builder {
  private int scaleBits;
  private int precisionBits;
  private double magnitudeBound;
  private double range;
  private int bootstrapLevel = Wish.FRESH;
  private boolean guarded = true;

  /** The guard of stored parameters, or else zero. */
  private long storedGuard;

  @Override
  public CkksParameters.Builder scaleBits(int bits) {
    scaleBits =
        Checks.range("scaleBits", bits, CkksSizing.MIN_SCALE_BITS, CkksSizing.MAX_PRIME_BITS);
    precisionBits = 0;
    return this;
  }

  @Override
  public CkksParameters.Builder precisionBits(int bits) {
    precisionBits = Checks.range("precisionBits", bits, 1, 45);
    scaleBits = 0;
    return this;
  }

  @Override
  public CkksParameters.Builder magnitudeBound(double bound) {
    if (!(bound >= 1 && bound <= 0x1p100)) {
      throw new IllegalArgumentException(
          "magnitudeBound is " + bound + ", but must be from 1 to 2^100");
    }
    magnitudeBound = bound;
    return this;
  }

  @Override
  public CkksParameters.Builder bootstrapping(double range) {
    if (!(range >= 0x1p-20 && range <= 0x1p20)) {
      throw new IllegalArgumentException(
          "the range is " + range + ", but must be from 2^-20 to 2^20");
    }
    this.range = range;
    return this;
  }

  @Override
  public CkksParameters.Builder bootstrapLevel(int level) {
    bootstrapLevel = Checks.range("bootstrapLevel", level, 0, Request.MAX_PRIMES - 1);
    return range == 0 ? bootstrapping() : this;
  }

  @Override
  public CkksParameters.Builder guardPrime(boolean wanted) {
    guarded = wanted;
    return this;
  }

  /** A degree or primes that the caller has fixed may leave no room for the guard. */
  @Override
  public CkksParameters build() {
    if (guarded && storedGuard == 0) {
      try {
        return build(true);
      } catch (IllegalArgumentException e) {
        // This throws in turn if the guard was not the cause.
        return build(false);
      }
    }
    return build(guarded);
  }

  private CkksParameters build(boolean withGuard) {
    boolean choosesScale = hasParties() && scaleBits == 0 && precisionBits == 0;
    Request request = request((withGuard && storedGuard == 0 ? ".guardPrime(false)" : "")
        + (choosesScale ? ".scaleBits(40)" : ""));
    var wish = new Wish(range, bootstrapLevel);
    var sizing = new CkksSizing(
        request, scaleBits, precisionBits, magnitudeBound, wish, withGuard, storedGuard);
    Chain chain = Search.chain(request, sizing);
    var model = new NoiseModel(chain.degree(), request.security());
    var rules = new CkksRules(chain, model, sizing.ladder(chain.degree()));
    if (chain.followsSeal() && (range != 0 || rules.slotCount() < chain.degree() / 2)) {
      throw new IllegalArgumentException("SEAL's order takes all the slots, and has no bootstrap");
    }
    return new DefaultCkksParameters(
        rules, request, range == 0 ? null : new BootstrapPlan(rules, request.security(), wish));
  }

  CkksParameters read(InputStream in) throws IOException {
    return ParametersFormat.read(in, DefaultCkksParameters.NAME, this, this::readFields);
  }

  private void readFields(ByteBuffer fields, int version) {
    slots(Checks.powerOfTwo("slots", fields.getInt(), 1, Integer.MAX_VALUE));
    scaleBits(fields.get()).magnitudeBound(fields.getDouble());
    storedGuard = version == 1 ? 0 : fields.getLong();
    guarded = storedGuard != 0;
    if (fields.hasRemaining()) {
      int circuit = Checks.range(
          "the version of bootstrapping",
          fields.get(),
          BootstrapPlan.OWN_PRIMES,
          BootstrapPlan.SHARED_PRIMES);
      bootstrapping(fields.getDouble());
      if (circuit == BootstrapPlan.SHARED_PRIMES) {
        bootstrapLevel(fields.get());
      }
    }
  }

  @Override
  protected CkksParameters.Builder self() {
    return this;
  }
}
