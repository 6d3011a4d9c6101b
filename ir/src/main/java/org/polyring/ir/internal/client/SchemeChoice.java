package org.polyring.ir.internal.client;

import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.Executor;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.polyring.Parameters;
import org.polyring.internal.syntax.Source;
import org.polyring.ir.internal.dialect.lwe.LweAttributes.EncryptionType;
import org.polyring.ir.internal.dialect.lwe.LweAttributes.Packing;
import org.polyring.ir.internal.dialect.lwe.LweAttributes.PlaintextSpace;
import org.polyring.ir.internal.dialect.lwe.LweTypes.CiphertextType;
import org.polyring.ir.internal.dialect.lwe.SchemeParameters;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.scheme.Backend;
import org.polyring.ir.internal.scheme.CkksBackend;
import org.polyring.ir.internal.scheme.IntegerBackend;
import org.polyring.ir.internal.value.Roots;
import org.polyring.schemes.ParametersBuilder;
import org.polyring.schemes.RlweParameters;
import org.polyring.schemes.bfv.Bfv;
import org.polyring.schemes.bfv.BfvCiphertext;
import org.polyring.schemes.bfv.BfvParameters;
import org.polyring.schemes.bgv.Bgv;
import org.polyring.schemes.bgv.BgvCiphertext;
import org.polyring.schemes.bgv.BgvParameters;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksParameters;

/**
 * Builds the scheme that a function runs in, from its module's parameters, or from its types if the
 * module has none. The degree in a type may be a count of slots, so the module's comes first.
 */
public final class SchemeChoice {
  private static final int MAX_LOG_DEGREE = 17;
  private static final int SECURITY_BITS = 128;

  /** No smaller degree is secure with the primes that bootstrapping adds. */
  private static final int BOOTSTRAP_LOG_DEGREE = 16;

  /** What the default scale leaves of a single prime for the values themselves. */
  private static final int MAGNITUDE_BITS = 10;

  /** Lattigo leaves the first prime so many bits above a bootstrapped value, by default. */
  private static final int MESSAGE_RATIO_BITS = 8;

  private static final int MAX_RANGE_BITS = 4;

  /**
   * What the caller adds to the module's parameters.
   *
   * @param bootstrapRange zero for the default
   */
  public record Wishes(
      boolean allowsInsecure,
      double bootstrapRange,
      Margin margin,
      @Nullable Executor executor) {}

  private final Source source;
  private final Wishes wishes;
  private final Op entry;
  private final Usage usage;
  private final Op place;
  private final SchemeParameters given;

  private SchemeChoice(Source source, Op entry, Usage usage, Wishes wishes) {
    this.wishes = wishes;
    Op module = SchemeParameters.owner(entry);
    this.source = source;
    this.entry = entry;
    this.usage = usage;
    this.place = module == null ? entry : module;
    this.given = source.located(
        place.offset(), () -> module == null ? fromTypes() : SchemeParameters.of(module));
  }

  /** Returns the scheme without keys, or throws a located error if it is unusable or insecure. */
  public static Backend<?, ?> of(Source source, Op entry, Usage usage, Wishes wishes) {
    var choice = new SchemeChoice(source, entry, usage, wishes);
    long logN = choice.given.logN();
    choice.require(
        choice.place,
        logN >= 0 && logN <= MAX_LOG_DEGREE
            ? null
            : "logN is %s, but the limit is %s".formatted(logN, MAX_LOG_DEGREE));
    usage.spaces.forEach((space, user) -> choice.require(user, choice.objection(space)));
    usage.ciphertexts.forEach((type, user) -> choice.require(user, choice.objection(type)));
    Op blamed = usage.bootstrap == null ? choice.place : usage.bootstrap;
    Backend<?, ?> backend = source.located(blamed.offset(), choice::build);
    usage.tensors.forEach((tensor, user) ->
        choice.require(user, objection(tensor, backend.parameters().degree())));
    return backend;
  }

  /** Returns how many slots the program was compiled for: the rest repeat them. */
  public static int slotsInUse(Op entry, PlaintextSpace space, Backend<?, ?> backend) {
    int count = requestedSlots(entry, space);
    int all = backend.parameters().slotCount();
    return count > 0 && count < all ? count : all;
  }

  private static int requestedSlots(Op entry, PlaintextSpace space) {
    int requested = SchemeParameters.requestedSlots(entry);
    return requested > 0 ? requested : Types.degree(space.ring());
  }

  private void require(Op user, @Nullable String objection) {
    if (objection != null) {
      throw source.error(user.offset(), objection);
    }
  }

  private SchemeParameters fromTypes() {
    CiphertextType top = usage.ciphertexts.keySet().stream()
        .max(Comparator.comparingInt(CiphertextType::level))
        .orElseThrow(() -> new IllegalArgumentException(
            "the function has no ciphertext, and its module no schemeParam"));
    int degree = Types.degree(top.space().ring());
    if (!Roots.isNegacyclic(top.space().ring()) || Integer.bitCount(degree) != 1 || degree == 1) {
      throw new IllegalArgumentException(
          "ciphertexts run only modulo x**N + 1, where N is a power of two; scalar LWE, as in CGGI, does not");
    }
    List<Long> q = top.moduli().stream().map(SchemeChoice::word).toList();
    boolean ckks = top.plain().encoding().packing() == Packing.INVERSE_CANONICAL;
    int topBits = (int) Math.round(log2(q.get(q.size() - 1)));
    long scaleBits = usage.spaces.keySet().stream()
        .mapToLong(space -> space.encoding().scale().longValue())
        .filter(bits -> bits > 0)
        .min()
        .orElse(q.size() > 1 ? topBits : topBits - MAGNITUDE_BITS);
    return new SchemeParameters(
        ckks,
        Integer.numberOfTrailingZeros(degree),
        q,
        List.of(),
        ckks ? scaleBits : word(Types.moduli(top.plain().ring()).get(0)));
  }

  private static long word(BigInteger modulus) {
    if (modulus.bitLength() >= Long.SIZE) {
      throw new IllegalArgumentException("a scheme's moduli must fit in 63 bits");
    }
    return modulus.longValue();
  }

  private @Nullable String objection(PlaintextSpace space) {
    Packing packing = space.encoding().packing();
    if (given.ckks()) {
      return packing == Packing.INVERSE_CANONICAL
          ? null
          : "CKKS runs only with the inverse canonical encoding";
    }
    if (packing != Packing.FULL_CRT_PACKING && packing != Packing.COEFFICIENT) {
      return "BGV and BFV run only with full CRT packing or the coefficient encoding";
    }
    if (!Types.moduli(space.ring()).equals(List.of(BigInteger.valueOf(given.plain())))) {
      return "a type here has another plaintext modulus than the program's, " + given.plain();
    }
    long order = 2L << given.logN();
    return packing == Packing.COEFFICIENT || given.plain() % order == 1
        ? null
        : "slots at logN = %s need a plaintext modulus that is 1 mod %s, but it is %s"
            .formatted(given.logN(), order, given.plain());
  }

  private @Nullable String objection(CiphertextType type) {
    List<BigInteger> own = type.moduli();
    for (int i = 0; i < own.size(); i++) {
      if (i == given.q().size()
          || !own.get(i).equals(BigInteger.valueOf(given.q().get(i)))) {
        return "a ciphertext type here has other primes than the program's Q, from limb %s on"
            .formatted(i);
      }
    }
    return type.key().slotIndex() == 0 ? null : "a key with a nonzero slot_index does not run";
  }

  private static @Nullable String objection(RankedTensorType tensor, int degree) {
    var element = (CiphertextType) tensor.element();
    double bytes = (double) tensor.size()
        * element.space().size()
        * element.moduli().size()
        * degree
        * Long.BYTES;
    long heap = Runtime.getRuntime().maxMemory();
    return bytes <= heap
        ? null
        : "a tensor of ciphertexts here takes %s MB, but the heap has %s MB; raise -Xmx"
            .formatted((long) bytes >> 20, heap >> 20);
  }

  private Backend<?, ?> build() {
    try {
      return build(1 << given.logN(), true);
    } catch (IllegalArgumentException e) {
      // This throws in turn if the fault was not one of security.
      Backend<?, ?> weak = build(1 << given.logN(), false);
      if (wishes.allowsInsecure) {
        return weak;
      }
      RlweParameters made = weak.parameters();
      throw new IllegalArgumentException(
          "degree %s with %s bits of primes%s is below 128-bit security; %s, or for a test pass --insecure (in Java, allowInsecure)"
              .formatted(
                  made.degree(),
                  (int) Math.ceil(bits(made)),
                  usage.bootstrap == null ? "" : ", those of bootstrapping included,",
                  remedy()),
          e);
    }
  }

  /** heir-opt has no option for the degree, but it chooses one that has the slots asked for. */
  private String remedy() {
    long logN = Math.max(given.logN() + 1, usage.bootstrap == null ? 0 : BOOTSTRAP_LOG_DEGREE);
    return logN > MAX_LOG_DEGREE
        ? "use a program with fewer levels"
        : "compile with heir-opt's min-slot-count=%s, which raises logN to %s"
            .formatted(1L << (given.ckks() ? logN - 1 : logN), logN);
  }

  private Backend<?, ?> build(int degree, boolean secure) {
    if (given.ckks()) {
      return new CkksBackend(Ckks.of(ckks(degree, secure).build()));
    }
    boolean bfv = place.has("scheme.bfv")
        || usage.ciphertexts.keySet().stream()
            .anyMatch(type -> type.space().encryption() == EncryptionType.MSB);
    return bfv
        ? new IntegerBackend<>(
            Bfv.of(configure(BfvParameters.builder(), degree, secure)
                .plaintextModulus(given.plain())
                .build()),
            BfvCiphertext.class)
        : new IntegerBackend<>(
            Bgv.of(configure(BgvParameters.builder(), degree, secure)
                .plaintextModulus(given.plain())
                .build()),
            BgvCiphertext.class);
  }

  /**
   * A bootstrap gets primes of its own above the module's wherever that is secure, and in a run that is
   * insecure anyway: stored keys have those parameters. Else it takes the levels that HEIR has left for it.
   */
  private CkksParameters.Builder ckks(int degree, boolean secure) {
    if (usage.bootstrap == null) {
      return withoutBootstrap(degree, secure);
    }
    CkksParameters.Builder builder = withoutBootstrap(degree, secure).bootstrapping(range());
    boolean isTest = !secure && wishes.allowsInsecure;
    return usage.bootstrapLevel == given.q().size() - 1 || isTest || hasRoomOnTop(degree)
        ? builder
        : builder.bootstrapLevel(usage.bootstrapLevel).slots(period(degree / 2));
  }

  /** The program fixes the primes, and its keys must serve whatever has the same ones. */
  private CkksParameters.Builder withoutBootstrap(int degree, boolean secure) {
    return configure(CkksParameters.builder(), degree, secure).guardPrime(false).scaleBits((int)
        Math.max(0, Math.min(given.plain(), Long.SIZE)));
  }

  /** A degree that is too small for any secure bootstrap is judged as the least that is not. */
  private boolean hasRoomOnTop(int degree) {
    CkksParameters onTop =
        withoutBootstrap(degree, false).bootstrapping(range()).limbsPerDigit(1).build();
    return bits(onTop)
        <= Parameters.maxModulusBits2024(
            Math.max(degree, 1 << BOOTSTRAP_LOG_DEGREE), SECURITY_BITS);
  }

  /** Returns after how many slots all of the program's values repeat. Fewer make a bootstrap cheaper. */
  private int period(int all) {
    var periods = new TreeSet<>(usage.periods);
    usage.spaces.keySet().forEach(space -> periods.add((long) requestedSlots(entry, space)));
    return periods.stream().allMatch(period -> Long.bitCount(period) == 1)
        ? (int) Math.min(all, periods.last())
        : all;
  }

  private static double bits(RlweParameters parameters) {
    return LongStream.concat(
            LongStream.of(parameters.primes()), LongStream.of(parameters.specialPrimes()))
        .mapToDouble(SchemeChoice::log2)
        .sum();
  }

  private double range() {
    long room = Math.round(log2(given.q().get(0))) - given.plain() - MESSAGE_RATIO_BITS;
    return wishes.bootstrapRange > 0
        ? wishes.bootstrapRange
        : 1 << Math.max(0, Math.min(MAX_RANGE_BITS, room));
  }

  private static double log2(long prime) {
    return Math.log((double) prime) / Math.log(2);
  }

  /** The module's P serves only its own Q, which a bootstrap extends and a margin may widen. */
  private <B extends ParametersBuilder<B, ?>> B configure(B builder, int degree, boolean secure) {
    builder.primes(wishes.margin.primes(given));
    if (!given.p().isEmpty() && usage.bootstrap == null && wishes.margin.keepsPrimes()) {
      builder.specialPrimes(given.p().stream().mapToLong(prime -> prime).toArray());
    }
    if (wishes.executor != null) {
      builder.executor(wishes.executor);
    }
    if (wishes.margin.isTight) {
      builder.failureProbability(Margin.TIGHT_FAILURE_PROBABILITY);
    }
    return secure ? builder.degree(degree) : builder.insecureDegree(degree);
  }
}
