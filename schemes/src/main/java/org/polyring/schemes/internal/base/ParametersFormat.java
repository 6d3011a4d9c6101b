package org.polyring.schemes.internal.base;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.polyring.schemes.Range;
import org.polyring.schemes.RlweParameters;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.Fingerprints;
import org.polyring.schemes.internal.Header;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.chain.Request;
import org.polyring.schemes.internal.chain.Security;
import org.polyring.schemes.internal.keys.Identity;
import org.polyring.schemes.internal.rules.Intervals;
import org.polyring.schemes.internal.rules.Rules;

/** The bytes of parameters. Reading them fills a builder, which then checks them as any request. */
public final class ParametersFormat {
  /** Reads one scheme's parameters. */
  public interface Reader<P> {
    P read(InputStream in) throws IOException;
  }

  /** Writes or reads the fields that are particular to a scheme, in a version of the format. */
  public interface OwnFields {
    void transfer(ByteBuffer fields, int version);
  }

  private static final int NAME_BYTES = 4;

  private final String scheme;
  private final Rules rules;
  private final Request request;
  private final int leastVersion;
  private final OwnFields own;

  /** The least version is the first that can hold the scheme's own fields. */
  public ParametersFormat(
      String scheme, Rules rules, Request request, int leastVersion, OwnFields own) {
    this.scheme = scheme;
    this.rules = rules;
    this.request = request;
    this.leastVersion = leastVersion;
    this.own = own;
  }

  String scheme() {
    return scheme;
  }

  /** Parameters that version 1 can hold keep its bytes, and so their fingerprint. */
  byte[] toBytes() {
    int version = request.inputRange() == null ? leastVersion : Header.VERSION;
    return toBytes(version, request.security().failureProbability(), rules.inputRange());
  }

  /** Each ciphertext has its own range, so the one for inputs is no part of a fingerprint. */
  Identity identity() {
    double probability = request.security().failureProbability();
    double twin = probability == Security.FAILURE_PROBABILITY
        ? Security.FORMER_FAILURE_PROBABILITY
        : probability == Security.FORMER_FAILURE_PROBABILITY
            ? Security.FAILURE_PROBABILITY
            : probability;
    return new Identity(
        Fingerprints.of(toBytes(leastVersion, probability, Intervals.ZERO)),
        Fingerprints.of(toBytes(leastVersion, twin, Intervals.ZERO)),
        request.formerSettings());
  }

  private byte[] toBytes(int version, double failureProbability, Range inputRange) {
    Chain chain = rules.chain;
    Security security = request.security();
    return Header.toBytes(Header.Kind.PARAMETERS, version, fields -> {
      fields.put(tag(scheme)).putInt(chain.degree()).putChar((char) security.bits());
      fields.putDouble(failureProbability).putChar((char) security.parties());
      fields.putChar((char) rules.depth()).put((byte) (chain.followsSeal() ? 1 : 0));
      fields.put((byte) chain.special().limbsPerDigit());
      putLongs(chain.primes(), fields);
      putLongs(chain.special().primes(), fields);
      if (version > 1) {
        fields.putDouble(inputRange.low()).putDouble(inputRange.high());
      }
      own.transfer(fields, version);
    });
  }

  /** Reads parameters of any security. */
  public static <P extends RlweParameters> P read(
      InputStream in, String scheme, BaseBuilder<?, P> builder, OwnFields own) throws IOException {
    Header.read(in, Header.Kind.PARAMETERS, (fields, version) -> {
      requireTag(scheme, fields);
      int degree = fields.getInt();
      int security = fields.getChar();
      if (security == 0) {
        builder.insecureDegree(degree);
      } else {
        builder.degree(degree).securityBits(security);
      }
      builder.failureProbability(fields.getDouble()).parties(fields.getChar());
      builder.depth(fields.getChar());
      if (Checks.range("the flag for SEAL's slots", fields.get(), 0, 1) == 1) {
        builder.followSeal();
      }
      builder.limbsPerDigit(Byte.toUnsignedInt(fields.get()));
      builder.primes(getLongs(fields)).specialPrimes(getLongs(fields));
      if (version > 1) {
        builder.inputRange(fields.getDouble(), fields.getDouble());
      }
      own.transfer(fields, version);
      return builder;
    });
    return builder.build();
  }

  public static <P> P fromBytes(byte[] bytes, Reader<P> reader) {
    try {
      return reader.read(new ByteArrayInputStream(bytes));
    } catch (IOException e) {
      throw new AssertionError("an array cannot fail to be read", e);
    }
  }

  public static <P extends RlweParameters> P requireSecure(P parameters) {
    if (parameters.securityBits() == 0) {
      throw new IllegalArgumentException(
          "the stored parameters are insecure; only readInsecure accepts them");
    }
    return parameters;
  }

  private static byte[] tag(String scheme) {
    return Arrays.copyOf(scheme.getBytes(US_ASCII), NAME_BYTES);
  }

  private static void requireTag(String scheme, ByteBuffer fields) {
    byte[] name = new byte[NAME_BYTES];
    fields.get(name);
    if (!Arrays.equals(name, tag(scheme))) {
      throw new IllegalArgumentException("the stored parameters are for %s, not %s"
          .formatted(new String(name, US_ASCII).replaceAll("[^A-Z]", ""), scheme));
    }
  }

  private static void putLongs(long[] values, ByteBuffer fields) {
    fields.put((byte) values.length);
    Arrays.stream(values).forEach(fields::putLong);
  }

  private static long[] getLongs(ByteBuffer fields) {
    long[] values = new long[Byte.toUnsignedInt(fields.get())];
    Arrays.setAll(values, i -> fields.getLong());
    return values;
  }
}
