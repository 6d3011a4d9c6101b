package org.polyring.schemes.internal.integer;

import java.io.IOException;
import java.io.InputStream;
import org.polyring.ntt.NttPrimes;
import org.polyring.schemes.Range;
import org.polyring.schemes.integer.IntegerParameters;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.base.BaseBuilder;
import org.polyring.schemes.internal.base.ParametersFormat;
import org.polyring.schemes.internal.chain.NoiseModel;
import org.polyring.schemes.internal.chain.Request;
import org.polyring.schemes.internal.rules.Integers;

/** Collects the settings of BGV and BFV, and chooses t if the user names none. */
public abstract class IntegerBuilder<
        B extends IntegerParameters.Builder<B, P>, P extends IntegerParameters>
    extends BaseBuilder<B, P> implements IntegerParameters.Builder<B, P> {
  private static final Range DEFAULT_INPUT_RANGE = Range.within(256);

  private static final int DEFAULT_ADDITIONS = 16;
  private static final int FEWEST_ADDITIONS = 4;

  /** The size of 65537, the least t that gives slots at the usual degrees. */
  private static final int LEAST_T_BITS = 17;

  private final String scheme;
  private final int maxPlaintextBits;

  // Zero, or negative, where the caller has left the choice to us.
  private long t;
  private int additions;
  private int reserveBits = -1;

  /** Whether the values are residues. Stored parameters have a t even if they are not. */
  private boolean modular;

  protected IntegerBuilder(String scheme, int maxPlaintextBits) {
    this.scheme = scheme;
    this.maxPlaintextBits = maxPlaintextBits;
  }

  /** The parameters for a request whose t is known. */
  protected abstract P build(IntegerRequest request);

  /** The most bits of a t that the scheme can bear. */
  protected abstract int mostPlaintextBits(Request request, int additions);

  @Override
  public final P build() {
    Request request = request((t == 0 ? ".plaintextModulus(65537)" : "")
        + (reserveBits < 0 && hasParties() ? ".reserveBits(0)" : ""));
    Range declared = request.inputRange();
    if (t > 0) {
      return build(
          request,
          t,
          declared == null ? Integers.residues(t) : declared,
          additions == 0 ? DEFAULT_ADDITIONS : additions);
    }
    return buildWithLargestT(request, declared == null ? DEFAULT_INPUT_RANGE : declared);
  }

  /** With the t that the inputs and the depth ask for, or else with the largest that fits the request. */
  private P buildWithLargestT(Request request, Range inputs) {
    int powerBits = (int) Math.min(
            Long.SIZE,
            Math.ceil(Math.scalb(Bits.of(Math.max(2, inputs.magnitude())), request.plannedDepth())))
        + 2;
    int terms = additionsFor(request, powerBits);
    int most = Math.max(LEAST_T_BITS, mostPlaintextBits(request, terms));
    int least = (int) Math.max(LEAST_T_BITS, Math.ceil(Bits.of(inputs.magnitude())) + 2);
    if (least > most) {
      throw new IllegalArgumentException(
          "inputRange is %s, but %s holds integers up to 2^%d here; narrow it%s"
              .formatted(inputs, scheme, most - 2, most < 59 ? ", or use BFV" : ""));
    }
    int degree = request.degree() == 0 ? Request.MAX_DEGREE : request.degree();
    IllegalArgumentException refusal = null;
    for (int bits = Math.max(least, Math.min(most, powerBits + sumBits(request, terms)));
        bits >= least;
        bits--) {
      long prime = primeBelow(bits, degree);
      try {
        if (prime > 2 * inputs.magnitude() + 2) {
          return build(request, prime, inputs, terms);
        }
      } catch (IllegalArgumentException e) {
        refusal = e;
      }
    }
    throw refusal != null
        ? refusal
        : new IllegalArgumentException("no prime suits the inputRange; name a plaintextModulus");
  }

  /** Room for sums gives way to room for squaring at each level, where only one of them can be had. */
  private int additionsFor(Request request, int powerBits) {
    if (additions > 0) {
      return additions;
    }
    for (int terms = DEFAULT_ADDITIONS; terms >= FEWEST_ADDITIONS; terms /= 2) {
      if (powerBits <= mostPlaintextBits(request, terms)) {
        return terms;
      }
    }
    return DEFAULT_ADDITIONS;
  }

  /** What a sum of results adds to the values, and then one over the slots. */
  private static int sumBits(Request request, int terms) {
    int slots = request.degree() == 0 ? Math.max(request.slots(), 1 << 14) : request.degree();
    return (int) Math.ceil(Bits.of((double) terms * slots));
  }

  /** The largest prime below 2^bits that gives all the slots of a degree, or else 65537. */
  private static long primeBelow(int bits, int degree) {
    for (long t = (1L << bits) + 1 - 2L * degree; t > 65537; t -= 2L * degree) {
      if (NttPrimes.isPrime(t)) {
        return t;
      }
    }
    return 65537;
  }

  private P build(Request request, long modulus, Range inputs, int terms) {
    int sharing = new NoiseModel(Request.MAX_DEGREE, request.security()).sharingBits();
    int reserve = reserveBits >= 0 ? reserveBits : hasParties() ? sharing + 1 : 0;
    return build(
        new IntegerRequest(request, new Integers(modulus, modular, inputs, reserve), terms));
  }

  @Override
  public final B plaintextModulus(long t) {
    if (t < 2 || t >= 1L << maxPlaintextBits) {
      throw new IllegalArgumentException(
          "plaintextModulus is %d, but must be from 2 to 2^%d - 1".formatted(t, maxPlaintextBits));
    }
    this.t = t;
    modular = true;
    return self();
  }

  /** Fixes t, but keeps the values signed integers, so that a step that could wrap is refused. */
  public final B exactBelow(long t) {
    plaintextModulus(t);
    modular = false;
    double inputs = Math.min(DEFAULT_INPUT_RANGE.magnitude(), (double) (t >> 2));
    return inputRange(-inputs, inputs);
  }

  @Override
  public final B additions(int terms) {
    additions = Checks.range("additions", terms, 1, 1 << 30);
    return self();
  }

  @Override
  public final B reserveBits(int bits) {
    reserveBits = Checks.range("reserveBits", bits, 0, 512);
    return self();
  }

  /** Reads parameters of any security. */
  public final P read(InputStream in) throws IOException {
    return ParametersFormat.read(in, scheme, this, (fields, version) -> {
      plaintextModulus(fields.getLong()).reserveBits(fields.getChar());
      modular = version == 1 || Checks.range("the flag for residues", fields.get(), 0, 1) == 1;
    });
  }
}
