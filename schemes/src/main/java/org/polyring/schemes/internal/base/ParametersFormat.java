package org.polyring.schemes.internal.base;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;
import org.polyring.schemes.ParametersBuilder;
import org.polyring.schemes.RlweParameters;
import org.polyring.schemes.internal.Header;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.chain.Security;
import org.polyring.schemes.internal.rules.Rules;

/** The bytes of parameters. Reading them fills a builder, which then checks them as any request. */
public final class ParametersFormat {
  /** Reads one scheme's parameters. */
  public interface Reader<P> {
    P read(InputStream in) throws IOException;
  }

  private static final int NAME_BYTES = 4;

  private ParametersFormat() {}

  /** The fields that all schemes have, and then a scheme's own. */
  static byte[] toBytes(String scheme, Rules rules, Security security, Consumer<ByteBuffer> own) {
    Chain chain = rules.chain;
    return Header.toBytes(Header.Kind.PARAMETERS, 1, fields -> {
      fields.put(tag(scheme)).putInt(chain.degree()).putChar((char) security.bits());
      fields.putDouble(security.failureProbability()).putChar((char) security.parties());
      fields.putChar((char) rules.depth()).putChar((char) chain.special().limbsPerDigit());
      putLongs(chain.primes(), fields);
      putLongs(chain.special().primes(), fields);
      own.accept(fields);
    });
  }

  /** Reads parameters of any security. The last argument takes a scheme's own fields. */
  public static <P extends RlweParameters> P read(
      InputStream in, String scheme, ParametersBuilder<?, P> builder, Consumer<ByteBuffer> own)
      throws IOException {
    return Header.read(in, Header.Kind.PARAMETERS, (fields, version) -> {
          requireTag(scheme, fields);
          int degree = fields.getInt();
          int security = fields.getChar();
          if (security == 0) {
            builder.insecureDegree(degree);
          } else {
            builder.degree(degree).securityBits(security);
          }
          builder.failureProbability(fields.getDouble()).parties(fields.getChar());
          builder.depth(fields.getChar()).limbsPerDigit(fields.getChar());
          builder.primes(getLongs(fields)).specialPrimes(getLongs(fields));
          own.accept(fields);
          return builder;
        })
        .build();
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
