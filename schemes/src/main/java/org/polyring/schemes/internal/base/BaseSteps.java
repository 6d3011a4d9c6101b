package org.polyring.schemes.internal.base;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.Steps;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.algebra.Arithmetic;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.circuit.Levelling;
import org.polyring.schemes.internal.circuit.Moves;
import org.polyring.schemes.internal.engine.HostBody;
import org.polyring.schemes.internal.rules.Rules;
import org.polyring.schemes.internal.rules.Scalar;
import org.polyring.schemes.internal.rules.Shape;

/** The explicit steps that all schemes have. Each is one or two steps of the {@link Arithmetic}. */
public abstract class BaseSteps<C extends Ciphertext> implements Steps<C> {
  protected final Runner<C> runner;
  protected final Cells<C> cells;
  private final Levelling levelling;

  protected BaseSteps(Runner<C> runner, Levelling levelling) {
    this.runner = runner;
    this.cells = runner.cells;
    this.levelling = levelling;
  }

  @Override
  public final C newCiphertext() {
    return cells.empty();
  }

  @Override
  public final C reshape(C like, int size, int level, double scale, NoiseEstimate noise, C out) {
    Rules rules = cells.parameters.rules;
    Shape labelled = cells
        .value(like)
        .shape()
        .withSize(Checks.range("the size of the result", size, 2, Shape.MAX_SIZE))
        .withLevel(rules.chain.requireLevel(level))
        .withScale(rules.requireScale(scale))
        .withNoise(noise);
    Shape shape = rules.checked(labelled.withContents(rules.contentsOfFilled(labelled)));
    Cell<?> cell = cells.cell("out", out);
    List<NttPoly> old = cell.polynomials();
    Ring ring = rules.chain.ring(level);
    List<NttPoly> parts = IntStream.range(0, size)
        .mapToObj(i -> i < old.size() ? resized(old.get(i), ring) : ring.zeroNtt())
        .toList();
    cell.replace(new Value(shape, HostBody.lent(parts)), null);
    return out;
  }

  private static NttPoly resized(NttPoly part, Ring ring) {
    int limbs = part.ring().limbCount();
    return limbs >= ring.limbCount()
        ? part.restrict(ring)
        : part.join(ring.limbs(limbs, ring.limbCount()).zeroNtt());
  }

  @Override
  public final C trivial(Plaintext plaintext, int level, double scale, C out) {
    return runner.run("trivial", out, on -> on.trivial(cells.plain(plaintext), level, scale));
  }

  @Override
  public final C copy(C a, C out) {
    return runner.run("copy", out, on -> cells.value(a));
  }

  @Override
  public final C negate(C a, C out) {
    return runner.run("negate", out, on -> on.multiply(cells.value(a), Scalar.MINUS_ONE));
  }

  @Override
  public final C add(C a, C b, C out) {
    return runner.run("add", out, on -> on.add(cells.value(a), cells.value(b)));
  }

  @Override
  public final C subtract(C a, C b, C out) {
    return runner.run("subtract", out, on -> on.subtract(cells.value(a), cells.value(b)));
  }

  @Override
  public final C alignAndAdd(C a, C b, C out) {
    return runner.run("alignAndAdd", out, on -> aligned(on, a, b).sum(on));
  }

  @Override
  public final C alignAndSubtract(C a, C b, C out) {
    return runner.run("alignAndSubtract", out, on -> aligned(on, a, b).difference(on));
  }

  private Levelling.Terms aligned(Arithmetic on, C a, C b) {
    return levelling.align(on, cells.value(a), cells.value(b));
  }

  @Override
  public final C add(C a, Plaintext b, C out) {
    return runner.run("add", out, on -> on.add(cells.value(a), cells.plain(b)));
  }

  @Override
  public final C subtract(C a, Plaintext b, C out) {
    return runner.run("subtract", out, on -> on.subtract(cells.value(a), cells.plain(b)));
  }

  @Override
  public final C multiply(C a, Plaintext b, double scale, C out) {
    return runner.run("multiply", out, on -> on.multiply(cells.value(a), cells.plain(b), scale));
  }

  @Override
  public final C multiply(C a, BigInteger k, C out) {
    return runner.run(
        "multiply", out, on -> on.multiply(cells.value(a), on.rules.hidden(Scalar.integer(k))));
  }

  @Override
  public final C multiplyByMonomial(C a, long k, C out) {
    return runner.run("multiplyByMonomial", out, on -> on.multiplyByMonomial(cells.value(a), k));
  }

  @Override
  public final C multiply(C a, C b, C out) {
    return runner.run("multiply", out, on -> on.multiply(cells.value(a), cells.value(b)));
  }

  @Override
  public final C relinearize(C a, C out) {
    return runner.run("relinearize", out, on -> on.relinearize(cells.value(a), a.level()));
  }

  @Override
  public final C rescale(C a, C out) {
    return runner.run("rescale", out, on -> on.rescale(cells.value(a)));
  }

  @Override
  public final C relinearizeAndRescale(C a, C out) {
    return runner.run(
        "relinearizeAndRescale", out, on -> on.relinearize(cells.value(a), a.level() - 1));
  }

  @Override
  public final C multiplyAndRelinearize(C a, C b, C out) {
    return runner.run(
        "multiplyAndRelinearize",
        out,
        on -> on.multiply(cells.value(a), cells.value(b), a.level()));
  }

  @Override
  public final C multiplyAndRescale(C a, C b, C out) {
    return runner.run(
        "multiplyAndRescale",
        out,
        on -> on.multiply(cells.value(a), cells.value(b), a.level() - 1));
  }

  @Override
  public final C dropToLevel(C a, int level, C out) {
    return runner.run("dropToLevel", out, on -> on.dropTo(cells.value(a), level));
  }

  @Override
  public final C rotate(C a, int step, C out) {
    return runner.run("rotate", out, on -> on.rotate(cells.value(a), step));
  }

  @Override
  public final List<C> rotate(C a, int[] steps, List<C> out) {
    Checks.range("the length of out", out.size(), steps.length, steps.length);
    int different = (int) out.stream().distinct().count();
    Checks.range(
        "the number of different ciphertexts in out", different, steps.length, steps.length);
    return runner.runAll("rotate", out, on -> Moves.rotations(on, cells.value(a), steps));
  }

  @Override
  public final C conjugate(C a, C out) {
    return runner.run("conjugate", out, on -> on.conjugate(cells.value(a)));
  }

  @Override
  public final C automorphism(C a, int g, C out) {
    return runner.run("automorphism", out, on -> on.automorphism(cells.value(a), g));
  }
}
