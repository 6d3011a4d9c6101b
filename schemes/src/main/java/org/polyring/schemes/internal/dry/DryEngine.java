package org.polyring.schemes.internal.dry;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.schemes.internal.engine.Body;
import org.polyring.schemes.internal.engine.Combination;
import org.polyring.schemes.internal.engine.Engine;
import org.polyring.schemes.internal.plain.Plain;
import org.polyring.schemes.internal.plain.PlainMatrix;
import org.polyring.schemes.internal.rules.Scalar;

/**
 * The engine whose bodies are cleartext messages. Key switches, and the factor P of wide bodies, do
 * nothing to those.
 *
 * @param <M> the messages
 */
public final class DryEngine<M> implements Engine {
  private record Clear(Object message) implements Body {
    @Override
    public List<NttPoly> read(Ring ring) {
      throw new IllegalArgumentException(
          "the ciphertext comes from a dry run, and has no polynomials");
    }

    @Override
    public List<NttPoly> lend(Ring ring) {
      return read(ring);
    }
  }

  private final Messages<M> messages;

  public DryEngine(Messages<M> messages) {
    this.messages = messages;
  }

  public M message(Body body) {
    if (body instanceof Clear clear) {
      return messages.type().cast(clear.message);
    }
    throw new IllegalArgumentException("a dry run takes only what a dry run has encrypted");
  }

  @Override
  public Body encryptedZero(Supplier<List<NttPoly>> polynomials) {
    return new Clear(messages.zero());
  }

  @Override
  public Body trivial(Plain m, double scale, int level) {
    return new Clear(messages.of(m, scale));
  }

  @Override
  public Body combine(Combination sum) {
    Stream<M> products = sum.products().stream()
        .map(product -> messages.multiply(message(product.a()), message(product.b())));
    Stream<M> multiples =
        sum.multiples().stream().map(multiple -> times(multiple.factor(), message(multiple.x())));
    Stream<M> constants = sum.constants().stream().map(messages::of);
    return total(Stream.concat(products, Stream.concat(multiples, constants)));
  }

  private M times(Scalar factor, M x) {
    return factor.equals(Scalar.ONE) ? x : messages.multiply(messages.of(factor), x);
  }

  private Body total(Stream<M> terms) {
    return new Clear(terms.reduce(messages::add).orElseGet(messages::zero));
  }

  @Override
  public Body addPlain(Body x, Plain m, boolean subtracts, double scale, int level) {
    M term = times(subtracts ? Scalar.MINUS_ONE : Scalar.ONE, messages.of(m, scale));
    return new Clear(messages.add(message(x), term));
  }

  @Override
  public Body multiplyPlain(Body x, Plain m, double scale, int level) {
    return new Clear(messages.multiply(message(x), messages.of(m, scale)));
  }

  @Override
  public Body multiplyByMonomial(Body x, long k, int level) {
    return new Clear(messages.multiplyByMonomial(message(x), k));
  }

  @Override
  public Body divide(Body x, int level, int to) {
    return new Clear(messages.divide(message(x), level, to));
  }

  @Override
  public Body relinearize(Body x, int level, int to) {
    return divide(x, level, to);
  }

  @Override
  public Body automorphism(Body x, int g, int level) {
    return new Clear(messages.automorphism(message(x), g));
  }

  @Override
  public Body widen(Body x, int level) {
    return new Clear(message(x));
  }

  @Override
  public Body decompose(Body x, int level) {
    return widen(x, level);
  }

  @Override
  public Body automorphismWide(Body x, int g, int level) {
    return automorphism(x, g, level);
  }

  @Override
  public Body hoistedAutomorphism(Body decomposed, int g, int level) {
    return automorphism(decomposed, g, level);
  }

  @Override
  public Body addWide(Body a, Body b, int level) {
    return new Clear(messages.add(message(a), message(b)));
  }

  /** The diagonals are used as they are. */
  @Override
  public void prepare(PlainMatrix matrix, double scale, int level) {}

  @Override
  public List<Body> groupSums(
      PlainMatrix matrix, double scale, Map<Integer, Body> babies, int level) {
    return matrix.plan.groups().stream()
        .map(group -> total(group.babies().stream()
            .map(baby -> messages.multiply(
                messages.diagonal(matrix, group.giant(), baby, scale),
                message(requireNonNull(babies.get(baby)))))))
        .toList();
  }

  @Override
  public Body modDown(Body x, int level, int to) {
    return divide(x, level, to);
  }

  /** With no mask, no multiple of the modulus appears. */
  @Override
  public Body modRaise(Body x, long before, long after) {
    BigInteger factor = BigInteger.valueOf(before).multiply(BigInteger.valueOf(after));
    return new Clear(times(Scalar.integer(factor), message(x)));
  }

  /** The collector takes messages back. */
  @Override
  public void release(Body x) {}
}
