package org.polyring.schemes;

import static org.polyring.schemes.EngineUnderTest.ENGINE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Draws a program on an evaluator, and runs it three times: on plain arrays, dry, and encrypted. The
 * arrays share no arithmetic with the library, and know for themselves which slots are used.
 */
abstract class RandomPrograms<C extends Ciphertext, V> {
  /** Slots in the clear. A total acts like a number; added to a shorter vector, it may leave a level to be spent on the unused slots. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Clear(double[] values, BitSet used, boolean total, boolean stray, int depth) {
    Clear map(DoubleUnaryOperator f, int levels) {
      double[] mapped = values.clone();
      used.stream().forEach(i -> mapped[i] = f.applyAsDouble(values[i]));
      return new Clear(mapped, used, total, stray, depth + levels);
    }

    Clear zip(Clear other, DoubleBinaryOperator f, int levels) {
      var both = new BitSet();
      Stream.of(this, other)
          .filter(each -> !each.total || (total && other.total))
          .forEach(each -> both.or(each.used));
      double[] zipped = new double[values.length];
      both.stream().forEach(i -> zipped[i] = f.applyAsDouble(values[i], other.values[i]));
      boolean a = total || stray, b = other.total || other.stray;
      boolean strays = (levels == 0 ? a || b : a && b) && both.cardinality() < values.length;
      return new Clear(
          zipped,
          both,
          total && other.total,
          strays,
          Math.max(depthFacing(other), other.depthFacing(this)) + levels);
    }

    /** Stray slots that the other uses are cleared first. */
    private int depthFacing(Clear other) {
      boolean read = !other.total && other.used.stream().anyMatch(i -> !used.get(i));
      return depth + (stray && read ? 1 : 0);
    }

    Clear rotated(int row) {
      double[] moved = new double[values.length];
      var movedUse = new BitSet();
      for (int i = 0; i < moved.length; i++) {
        int from = i / row * row + (i + 1) % row;
        moved[i] = values[from];
        movedUse.set(i, used.get(from));
      }
      return new Clear(moved, movedUse, total, stray, depth);
    }

    /** Clearing stray slots takes a level. */
    Clear summed() {
      double[] sums = new double[values.length];
      Arrays.fill(sums, used.stream().mapToDouble(i -> values[i]).sum());
      return new Clear(sums, first(values.length), true, false, depth + (stray ? 1 : 0));
    }

    double largest() {
      return Arrays.stream(values).map(Math::abs).max().orElseThrow();
    }
  }

  /** One value of a program in its three forms. */
  record Triple<C>(Clear clear, C dry, C real) {}

  final Random random;
  final Scheme<C, V> scheme;
  final SecretKey secret;
  final DryRun<C, V> dry;
  private final Evaluator<C, V> inTheClear;
  private final Evaluator<C, V> on;

  /** The largest value that the last program had at any step. */
  double largest;

  RandomPrograms(Scheme<C, V> scheme, Random random) {
    this.random = random;
    this.scheme = scheme;
    secret = scheme.newSecretKey();
    dry = scheme.dryRun();
    inTheClear = scheme.evaluator(dry);
    on = scheme.evaluator(
        secret.evaluationKeys(
            KeyRequest.multiplication().and(KeyRequest.sums()).and(KeyRequest.rotations(1))),
        ENGINE);
  }

  abstract V array(double[] values);

  /** A number of the scheme's kind, near this one. */
  abstract double number(double near);

  abstract C add(Evaluator<C, V> evaluator, C x, double c);

  abstract C multiply(Evaluator<C, V> evaluator, C x, double c);

  private static BitSet first(int count) {
    var used = new BitSet();
    used.set(0, count);
    return used;
  }

  /** Large, equal, tiny, negative or ordinary values up to a size, in a vector that is often short. */
  private double[] vector(double size) {
    int slots = scheme.parameters().slotCount();
    int length = random.nextBoolean() ? slots : 1 + random.nextInt(slots);
    double shared = size * (2 * random.nextDouble() - 1);
    int kind = random.nextInt(5);
    return DoubleStream.generate(() -> switch (kind) {
          case 0 -> random.nextBoolean() ? size : -size;
          case 1 -> shared;
          case 2 -> 1e-7 * random.nextDouble();
          case 3 -> -size * random.nextDouble();
          default -> Math.min(size, 2) * (2 * random.nextDouble() - 1);
        })
        .map(this::number)
        .limit(length)
        .toArray();
  }

  private Clear clear(double[] values) {
    return new Clear(
        Arrays.copyOf(values, scheme.parameters().slotCount()),
        first(values.length),
        false,
        false,
        0);
  }

  private Triple<C> input() {
    double[] values = vector(scheme.parameters().inputRange().magnitude());
    return new Triple<>(
        clear(values),
        dry.encrypt(array(values)),
        scheme.encrypt(array(values), secret.publicKey()));
  }

  /** The result of a new program of so many steps, which keeps to the depth. */
  Triple<C> run(int steps) {
    List<Triple<C>> values = new ArrayList<>(List.of(input(), input()));
    largest = 0;
    while (values.size() < 2 + steps) {
      Triple<C> next =
          step(values.get(values.size() - 1), values.get(random.nextInt(values.size())));
      if (next != null) {
        values.add(next);
        largest = Math.max(largest, next.clear.largest());
      }
    }
    return values.get(values.size() - 1);
  }

  private Triple<C> step(Triple<C> a, Triple<C> b) {
    double c = number(random.nextInt(3) == 0 ? 0.37 : 7 * random.nextDouble() - 3);
    double[] plain = vector(3);
    Clear x = a.clear, y = b.clear;
    return switch (random.nextInt(9)) {
      case 0 -> apply(x.zip(y, Double::sum, 0), a, b, (e, p, q) -> e.add(p, q));
      case 1 -> apply(x.zip(y, (p, q) -> p - q, 0), a, b, (e, p, q) -> e.subtract(p, q));
      case 2 -> apply(x.zip(y, (p, q) -> p * q, 1), a, b, (e, p, q) -> e.multiply(p, q));
      case 3 ->
        apply(
            x.zip(clear(plain), (p, q) -> p * q, 1),
            a,
            b,
            (e, p, q) -> e.multiply(p, array(plain)));
      case 4 ->
        apply(x.zip(clear(plain), Double::sum, 0), a, b, (e, p, q) -> e.add(p, array(plain)));
      case 5 -> apply(x.map(v -> v + c, 0), a, b, (e, p, q) -> add(e, p, c));
      case 6 ->
        apply(
            x.zip(x, (v, same) -> v * c, c == Math.rint(c) ? 0 : 1),
            a,
            b,
            (e, p, q) -> multiply(e, p, c));
      case 7 ->
        apply(x.rotated(scheme.parameters().rowLength()), a, b, (e, p, q) -> e.rotate(p, 1));
      default -> apply(x.summed(), a, b, (e, p, q) -> e.sumSlots(p));
    };
  }

  private interface Step<C extends Ciphertext, V> {
    C take(Evaluator<C, V> evaluator, C a, C b);
  }

  /** Returns null if the step would pass the depth. */
  private Triple<C> apply(Clear result, Triple<C> a, Triple<C> b, Step<C, V> step) {
    return result.depth > scheme.parameters().depth()
        ? null
        : new Triple<>(result, step.take(inTheClear, a.dry, b.dry), step.take(on, a.real, b.real));
  }
}
