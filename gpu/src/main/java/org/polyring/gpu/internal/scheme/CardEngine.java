package org.polyring.gpu.internal.scheme;

import static java.math.BigInteger.ONE;
import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.polyring.CompactPoly;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.gpu.internal.engine.Door;
import org.polyring.gpu.internal.engine.Key;
import org.polyring.gpu.internal.engine.KeySwitching;
import org.polyring.gpu.internal.field.Basis;
import org.polyring.gpu.internal.resident.Regions;
import org.polyring.gpu.internal.resident.Residents;
import org.polyring.gpu.internal.vulkan.Purpose;
import org.polyring.gpu.internal.vulkan.Region;
import org.polyring.gpu.internal.vulkan.Span;
import org.polyring.rns.SwitchingKey;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.engine.Body;
import org.polyring.schemes.internal.engine.Combination;
import org.polyring.schemes.internal.engine.Engine;
import org.polyring.schemes.internal.engine.HostBody;
import org.polyring.schemes.internal.engine.Workspace;
import org.polyring.schemes.internal.keys.KeySet;
import org.polyring.schemes.internal.plain.BabyGiantPlan;
import org.polyring.schemes.internal.plain.Plain;
import org.polyring.schemes.internal.plain.PlainMatrix;
import org.polyring.schemes.internal.rules.Tensoring;

/**
 * The schemes' arithmetic on a device, with the processor's bits. An operation queues a few dispatches and
 * returns. Plaintexts are encoded on the host first, outside the device's lock.
 */
public final class CardEngine implements Engine {
  /** Its digits belong to it as a copy, so they are made when first needed, and again if they had to go. */
  private record Decomposed(Body x) implements Body {
    @Override
    public List<NttPoly> read(Ring ring) {
      throw new IllegalStateException("a decomposition is no ciphertext");
    }

    @Override
    public List<NttPoly> lend(Ring ring) {
      return read(ring);
    }
  }

  private final Door door;
  private final Residents residents;
  private final Chain chain;
  private final Tensoring tensoring;
  private final KeySet keys;
  private final Levels levels;
  private @Nullable ModRaise modRaise;

  public CardEngine(Door door, Residents residents, Workspace workspace, KeySet keys) {
    this.door = door;
    this.residents = residents;
    this.chain = workspace.chain;
    this.tensoring = workspace.tensoring;
    this.keys = keys;
    this.levels = door.call(card -> new Levels(card, chain, tensoring));
  }

  @Override
  public Body encryptedZero(Supplier<List<NttPoly>> polynomials) {
    return new HostBody(polynomials.get());
  }

  @Override
  public Body trivial(Plain m, double scale, int level) {
    NttPoly term = m.term(level, scale);
    return compute(List.of(), chain.ring(level), 2, (step, out) -> sum(level)
        .plus(ONE, in -> in.plaintext(term))
        .into(step, out));
  }

  @Override
  public Body combine(Combination combination) {
    List<Body> operands = new ArrayList<>();
    combination.products().forEach(p -> operands.addAll(List.of(p.a(), p.b())));
    combination.multiples().forEach(multiple -> operands.add(multiple.x()));
    int level = combination.level();
    return compute(operands, chain.ring(level), combination.size(), (step, out) -> {
      Sum sum = sum(level);
      combination.products().forEach(product -> addProduct(sum, product.a(), product.b(), level));
      combination.multiples().forEach(term -> sum.plus(term.factor().integer(), term.x()));
      combination.constants().forEach(constant -> sum.plus(constant.integer()));
      sum.into(step, out);
    });
  }

  private void addProduct(Sum sum, Body a, Body b, int level) {
    if (tensoring.kind() == Tensoring.Kind.TIMES_T_OVER_Q) {
      sum.plus(ONE, step -> {
        Parts out = step.scratch(levels.basis(level), size(a) + size(b) - 1);
        return levels.scaledProduct(level).into(step, a, b, out);
      });
    } else {
      sum.plusProduct(
          BigInteger.valueOf(tensoring.t()), step -> step.operand(a), step -> step.operand(b));
    }
  }

  @Override
  public Body addPlain(Body x, Plain m, boolean subtracts, double scale, int level) {
    NttPoly term = m.term(level, scale);
    return compute(List.of(x), chain.ring(level), size(x), (step, out) -> sum(level)
        .plus(ONE, x)
        .plus(subtracts ? ONE.negate() : ONE, in -> in.plaintext(term))
        .into(step, out));
  }

  @Override
  public Body multiplyPlain(Body x, Plain m, double scale, int level) {
    NttPoly factor = m.factor(level, scale);
    return compute(
        List.of(x),
        chain.ring(level),
        size(x),
        (step, out) ->
            PlainProducts.multiply(step, levels.basis(level), step.operand(x), factor, out));
  }

  @Override
  public Body multiplyByMonomial(Body x, long k, int level) {
    Ring ring = chain.ring(level);
    return compute(
        List.of(x),
        ring,
        size(x),
        (step, out) ->
            PlainProducts.byMonomial(step, ring, levels.basis(level), step.operand(x), k, out));
  }

  @Override
  public Body divide(Body x, int level, int to) {
    return compute(
        List.of(x),
        chain.ring(to),
        size(x),
        (step, out) -> divide(step, levels.basis(level), step.operand(x), to, out));
  }

  @Override
  public Body relinearize(Body x, int level, int to) {
    return switched(List.of(x), level, to, (step, sums) -> {
      KeySwitching plan = levels.switching(level);
      Parts c = step.operand(x);
      Key key = key(step, KeySet.RELINEARIZATION);
      plan.multiply(step.on(1), key, c.get(2), plan.narrow(c.get(0), c.get(1)), sums.each());
    });
  }

  @Override
  public Body multiply(Body a, Body b, int level, int to) {
    SwitchingKey relinearization = keys.key(KeySet.RELINEARIZATION);
    if (tensoring.kind() != Tensoring.Kind.PLAIN
        || !door.call(card -> card.fitsOneBuffer(relinearization))) {
      return Engine.super.multiply(a, b, level, to);
    }
    return switched(List.of(a, b), level, to, (step, sums) -> {
      Span x = step.operand(a).rows(), y = step.operand(b).rows();
      Key key = key(step, KeySet.RELINEARIZATION);
      levels.switching(level).relinearizeProduct(step.on(1), key, x, y, sums.each());
    });
  }

  @Override
  public Body automorphism(Body x, int g, int level) {
    return switched(List.of(x), level, level, (step, sums) -> {
      KeySwitching plan = levels.switching(level);
      Parts c = step.operand(x);
      plan.multiply(step.on(1), key(step, g), c.get(1), plan.narrow(c.get(0)), sums.each());
    });
  }

  @Override
  public Body widen(Body x, int level) {
    return computeWide(List.of(x), level, (step, out) -> {
      KeySwitching plan = levels.switching(level);
      new Sum(plan.qp).plus(plan.specialModulus(), x).into(step, out);
    });
  }

  @Override
  public Body decompose(Body x, int level) {
    return new Decomposed(x);
  }

  @Override
  public Body hoistedAutomorphism(Body decomposed, int g, int level) {
    Body x = ((Decomposed) decomposed).x;
    return computeWide(List.of(x), level, (step, out) -> {
      KeySwitching plan = levels.switching(level);
      Parts c = step.operand(x);
      Regions digits = step.regions(
          decomposed,
          Purpose.CIPHERTEXTS,
          plan.digitBases().stream().map(Basis::words).toList(),
          regions -> plan.decompose(step.on(1), c.get(1), spans(regions)));
      plan.multiplyHoisted(
          step.on(1),
          key(step, g),
          c.get(1),
          spans(digits.list()),
          plan.narrow(c.get(0)),
          out.each());
    });
  }

  private static List<Span> spans(List<Region> regions) {
    return regions.stream().map(region -> new Span(region, 0, 0)).toList();
  }

  @Override
  public Body automorphismWide(Body x, int g, int level) {
    return computeWide(List.of(x), level, (step, out) -> {
      KeySwitching plan = levels.switching(level);
      Parts c = step.operand(x), mask = step.scratch(plan.q, 1);
      divide(step, plan.qp, new Parts(c.get(1), 1), level, mask);
      plan.multiply(step.on(1), key(step, g), mask.rows(), plan.wide(c.get(0)), out.each());
    });
  }

  @Override
  public Body addWide(Body a, Body b, int level) {
    return computeWide(List.of(a, b), level, (step, out) -> new Sum(levels.wideBasis(level))
        .plus(ONE, a)
        .plus(ONE, b)
        .into(step, out));
  }

  @Override
  public void prepare(PlainMatrix matrix, double scale, int level) {
    matrix.encoded(wideRing(level), scale);
  }

  @Override
  public List<Body> groupSums(
      PlainMatrix matrix, double scale, Map<Integer, Body> babies, int level) {
    List<BabyGiantPlan.Group> groups = matrix.plan.groups();
    List<List<CompactPoly>> diagonals = matrix.encoded(wideRing(level), scale);
    List<Body> sums = new ArrayList<>();
    for (int i = 0; i < groups.size(); i++) {
      List<Body> terms = groups.get(i).babies().stream()
          .map(baby -> requireNonNull(babies.get(baby)))
          .toList();
      List<CompactPoly> factors = diagonals.get(i);
      sums.add(computeWide(
          terms,
          level,
          (step, out) -> PlainProducts.dot(step, levels.wideBasis(level), terms, factors, out)));
    }
    return sums;
  }

  @Override
  public Body modDown(Body x, int level, int to) {
    return compute(
        List.of(x),
        chain.ring(to),
        2,
        (step, out) -> divide(step, levels.wideBasis(level), step.operand(x), to, out));
  }

  @Override
  public Body modRaise(Body x, long before, long after) {
    return compute(List.of(x), chain.ring(chain.topLevel()), 2, (step, out) -> {
      if (modRaise == null) {
        modRaise = new ModRaise(step.card, chain, keys);
      }
      modRaise.into(step, x, before, after, out);
    });
  }

  @Override
  public void release(Body x) {
    door.release(() -> residents.drop(x));
  }

  /** Has the two sums of a key switch made in QP, and divides them down to a level. */
  private Body switched(List<Body> operands, int level, int to, BiConsumer<Step, Parts> product) {
    return compute(operands, chain.ring(to), 2, (step, out) -> {
      Parts sums = step.scratch(levels.wideBasis(level), 2);
      product.accept(step, sums);
      divide(step, levels.wideBasis(level), sums, to, out);
    });
  }

  private void divide(Step step, Basis from, Parts x, int to, Parts out) {
    levels.division(from, to).apply(step.on(x.size()), x.rows(), true, out.rows());
  }

  private Body computeWide(List<Body> operands, int level, BiConsumer<Step, Parts> work) {
    return compute(operands, wideRing(level), 2, work);
  }

  /** A new body with so many polynomials of a ring, which the work fills. */
  private Body compute(List<Body> operands, Ring ring, int size, BiConsumer<Step, Parts> work) {
    operands.forEach(this::bringWithinReach);
    return door.call(card -> {
      try (var step = new Step(door, card, residents)) {
        Step.Result result = step.result(ring, size);
        work.accept(step, result.parts());
        return result.body();
      }
    });
  }

  /** Saves a body of another device. That takes its lock, so this device's must not be held. */
  private void bringWithinReach(Body x) {
    if (!(x instanceof CardBody result)) {
      requireHostBody(x);
    } else if (result.door != door) {
      result.onHost();
    }
  }

  private static int size(Body x) {
    return x instanceof CardBody result
        ? result.size
        : requireHostBody(x).polynomials().size();
  }

  private static HostBody requireHostBody(Body x) {
    if (x instanceof HostBody host) {
      return host;
    }
    throw new IllegalArgumentException(
        "the ciphertext comes from a dry run, and has no polynomials");
  }

  private Key key(Step step, int g) {
    SwitchingKey key = keys.key(g);
    return step.key(key, () -> chain.keySwitch(chain.level(key.limbCount())));
  }

  private Sum sum(int level) {
    return new Sum(levels.basis(level));
  }

  private Ring wideRing(int level) {
    return chain.keySwitch(level).extendedRing();
  }
}
