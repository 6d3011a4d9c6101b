package org.polyring.schemes.internal.engine;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.polyring.CompactPoly;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.Rescale;
import org.polyring.rns.SwitchingKey;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.keys.Encapsulation;
import org.polyring.schemes.internal.keys.KeySet;
import org.polyring.schemes.internal.plain.BabyGiantPlan;
import org.polyring.schemes.internal.plain.Plain;
import org.polyring.schemes.internal.plain.PlainMatrix;

/** The engine on the processor: each operation is a few calls to the plans of {@code core}. */
public final class Processor implements Engine {
  private final Chain chain;
  private final RowPool pool;
  private final Sums sums;
  private final KeySet keys;

  public Processor(Workspace workspace, KeySet keys) {
    this.chain = workspace.chain;
    this.pool = workspace.pool;
    this.sums = workspace.sums;
    this.keys = keys;
  }

  @Override
  public Body encryptedZero(Supplier<List<NttPoly>> polynomials) {
    return new HostBody(polynomials.get());
  }

  @Override
  public Body trivial(Plain m, double scale, int level) {
    NttPoly term = m.term(level, scale);
    List<NttPoly> out = pool.take(chain.ring(level), 2);
    term.copyTo(out.get(0));
    out.get(1).wipe();
    return new HostBody(out);
  }

  @Override
  public Body combine(Combination sum) {
    return new HostBody(sums.apply(sum));
  }

  @Override
  public Body addPlain(Body x, Plain m, boolean subtracts, double scale, int level) {
    NttPoly term = m.term(level, scale);
    List<NttPoly> c = at(x, level);
    List<NttPoly> out = pool.take(chain.ring(level), c.size());
    if (subtracts) {
      c.get(0).subtract(term, out.get(0));
    } else {
      c.get(0).add(term, out.get(0));
    }
    for (int i = 1; i < c.size(); i++) {
      c.get(i).copyTo(out.get(i));
    }
    return new HostBody(out);
  }

  @Override
  public Body multiplyPlain(Body x, Plain m, double scale, int level) {
    NttPoly factor = m.factor(level, scale);
    return map(at(x, level), chain.ring(level), (c, out) -> c.multiply(factor, out));
  }

  @Override
  public Body multiplyByMonomial(Body x, long k, int level) {
    return map(at(x, level), chain.ring(level), (c, out) -> c.multiplyByMonomial(k, out));
  }

  @Override
  public Body divide(Body x, int level, int to) {
    return map(at(x, level), chain.ring(to), chain.rescale(level, to)::apply);
  }

  @Override
  public Body relinearize(Body x, int level, int to) {
    List<NttPoly> c = at(x, level);
    KeySwitch plan = chain.keySwitch(level);
    SwitchingKey key = keys.key(KeySet.RELINEARIZATION);
    List<NttPoly> out = pool.take(chain.ring(to), 2);
    return new HostBody(
        to == level
            ? plan.applyAdd(forKeys(c.get(2)), key, c.subList(0, 2), out)
            : plan.applyAddAndRescale(forKeys(c.get(2)), key, c.subList(0, 2), out));
  }

  @Override
  public Body automorphism(Body x, int g, int level) {
    List<NttPoly> c = at(x, level);
    List<NttPoly> out = pool.take(chain.ring(level), 2);
    return new HostBody(
        chain.keySwitch(level).automorphism(c.get(0), forKeys(c.get(1)), keys.key(g), out));
  }

  @Override
  public Body widen(Body x, int level) {
    return map(at(x, level), wideRing(level), chain.keySwitch(level)::scaleUp);
  }

  @Override
  public Body decompose(Body x, int level) {
    KeySwitch plan = chain.keySwitch(level);
    List<NttPoly> c = at(x, level);
    List<NttPoly> out = pool.take(wideRing(level), 1 + plan.digitCount());
    plan.scaleUp(c.get(0), out.get(0));
    plan.decompose(forKeys(c.get(1)), out.subList(1, out.size()));
    return new HostBody(out);
  }

  @Override
  public Body hoistedAutomorphism(Body decomposed, int g, int level) {
    List<NttPoly> c = wide(decomposed, level);
    List<NttPoly> out = pool.take(wideRing(level), 2);
    return new HostBody(
        chain.keySwitch(level).automorphism(c.get(0), c.subList(1, c.size()), keys.key(g), out));
  }

  @Override
  public Body automorphismWide(Body x, int g, int level) {
    KeySwitch plan = chain.keySwitch(level);
    List<NttPoly> c = wide(x, level);
    NttPoly mask = plan.modDown().apply(c.get(1), pool.take(chain.ring(level)));
    List<NttPoly> out = pool.take(wideRing(level), 2);
    plan.automorphismBeforeModDown(c.get(0), forKeys(mask), keys.key(g), out);
    pool.give(List.of(mask));
    return new HostBody(out);
  }

  @Override
  public Body addWide(Body a, Body b, int level) {
    List<NttPoly> x = wide(a, level), y = wide(b, level);
    List<NttPoly> out = pool.take(wideRing(level), 2);
    for (int i = 0; i < out.size(); i++) {
      x.get(i).add(y.get(i), out.get(i));
    }
    return new HostBody(out);
  }

  @Override
  public void prepare(PlainMatrix matrix, double scale, int level) {
    matrix.encoded(wideRing(level), scale);
  }

  @Override
  public List<Body> groupSums(
      PlainMatrix matrix, double scale, Map<Integer, Body> babies, int level) {
    Ring ring = wideRing(level);
    List<BabyGiantPlan.Group> groups = matrix.plan.groups();
    List<List<CompactPoly>> diagonals = matrix.encoded(ring, scale);
    List<List<NttPoly>> out = groups.stream().map(group -> pool.take(ring, 2)).toList();
    // A limb of the babies stays in the cache for all groups. An executor needs several to share.
    int width = ring.executor().isPresent() ? ring.limbCount() : 1;
    for (int from = 0; from < ring.limbCount(); from += width) {
      Ring limbs = ring.limbs(from, from + width);
      Map<Integer, List<NttPoly>> views = new HashMap<>();
      babies.forEach((step, baby) -> views.put(step, baby.read(limbs)));
      for (int part = 0; part < 2; part++) {
        for (int i = 0; i < groups.size(); i++) {
          List<NttPoly> terms = new ArrayList<>();
          for (int step : groups.get(i).babies()) {
            terms.add(requireNonNull(views.get(step)).get(part));
          }
          CompactPoly.innerProduct(terms, diagonals.get(i), out.get(i).get(part).restrict(limbs));
        }
      }
    }
    return out.stream().<Body>map(HostBody::new).toList();
  }

  @Override
  public Body modDown(Body x, int level, int to) {
    Rescale division = chain.keySwitch(level).modDownAndRescale(level - to);
    return map(wide(x, level), chain.ring(to), division::apply);
  }

  @Override
  public Body modRaise(Body x, long before, long after) {
    Encapsulation plans = keys.encapsulation();
    List<NttPoly> low = x.read(plans.toSparse.outputRing()).stream()
        .map(part -> part.multiply(before))
        .toList();
    List<NttPoly> sparse = plans.toSparse.apply(low.get(1), keys.sparseKeys().get(0));
    sparse.get(0).add(low.get(0), sparse.get(0));

    Ring wide = plans.toDense.extendedRing(), top = chain.ring(chain.topLevel());
    List<NttPoly> high = sparse.stream()
        .map(part -> plans.raise.apply(part, pool.take(wide)))
        .map(part -> after == 1 ? part : part.multiply(after, part))
        .toList();
    List<NttPoly> product =
        plans.toDense.multiply(high.subList(1, 2), keys.sparseKeys().get(1), pool.take(wide, 2));
    Body dense = map(product, top, plans.toDense.modDown()::apply);
    NttPoly body = dense.read(top).get(0);
    body.add(high.get(0).restrict(top), body);
    pool.give(high);
    pool.give(product);
    return dense;
  }

  @Override
  public void release(Body x) {
    if (x instanceof HostBody host) {
      host.releaseTo(pool);
    }
  }

  /** What a key switch must decompose in place of c: see {@link KeySet#divisor}. */
  private NttPoly forKeys(NttPoly c) {
    return keys.divisor == 1 ? c : c.multiply(keys.divisor);
  }

  private List<NttPoly> at(Body x, int level) {
    return x.read(chain.ring(level));
  }

  private List<NttPoly> wide(Body x, int level) {
    return x.read(wideRing(level));
  }

  private Ring wideRing(int level) {
    return chain.keySwitch(level).extendedRing();
  }

  /** Applies an operation to each polynomial, with results in a ring. */
  private Body map(List<NttPoly> c, Ring ring, BiConsumer<NttPoly, NttPoly> operation) {
    List<NttPoly> out = pool.take(ring, c.size());
    for (int i = 0; i < c.size(); i++) {
      operation.accept(c.get(i), out.get(i));
    }
    return new HostBody(out);
  }
}
