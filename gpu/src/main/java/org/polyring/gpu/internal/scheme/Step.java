package org.polyring.gpu.internal.scheme;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.gpu.internal.engine.Card;
import org.polyring.gpu.internal.engine.Door;
import org.polyring.gpu.internal.engine.Key;
import org.polyring.gpu.internal.engine.Slice;
import org.polyring.gpu.internal.engine.Storage;
import org.polyring.gpu.internal.field.Basis;
import org.polyring.gpu.internal.resident.Regions;
import org.polyring.gpu.internal.resident.Residents;
import org.polyring.gpu.internal.vulkan.Purpose;
import org.polyring.gpu.internal.vulkan.Region;
import org.polyring.gpu.internal.vulkan.Span;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.SwitchingKey;
import org.polyring.schemes.internal.engine.Body;
import org.polyring.schemes.internal.engine.HostBody;

/** One operation while it is queued: it brings the operands to the device and keeps them there, and owns the scratch. */
final class Step implements AutoCloseable {
  /** A new body, and its rows. */
  record Result(CardBody body, Parts parts) {}

  private record KeyCopy(Key key) implements Residents.Copy {
    @Override
    public long words() {
      return key.words();
    }

    @Override
    public void free() {
      key.release();
    }
  }

  final Card card;
  private final Door door;
  private final Residents residents;
  private final Residents.Visit visit;
  private final List<Region> scratch = new ArrayList<>();

  Step(Door door, Card card, Residents residents) {
    this.door = door;
    this.card = card;
    this.residents = residents;
    this.visit = residents.visit();
  }

  /** A part of this step, whose operands may leave the device when it is closed. */
  Step nested() {
    return new Step(door, card, residents);
  }

  /** The kernels on so many polynomials at once. It takes no scratch that outlasts a call. */
  Slice on(int polynomials) {
    return card.slice(polynomials, Purpose.CIPHERTEXTS);
  }

  Parts scratch(Basis basis, int size) {
    return scratch(basis.words(), size);
  }

  private Parts scratch(long words, int size) {
    Region region = card.gpu.allocate(size * words, Purpose.CIPHERTEXTS);
    scratch.add(region);
    return new Parts(new Span(region, 0, (int) words), size);
  }

  Result result(Ring ring, int size) {
    var body = new CardBody(door, card, residents, ring, size);
    Regions copy = regions(body, Purpose.CIPHERTEXTS, List.of(size * words(ring)), regions -> {});
    return new Result(body, parts(copy, ring, size));
  }

  /** A body of another device must have been saved. */
  Parts operand(Body x) {
    HostBody host = x instanceof CardBody result ? result.saved() : (HostBody) x;
    if (host == null) {
      var result = (CardBody) x;
      Regions copy = visit.copyOf(result, Regions.class, () -> (Regions) residents.copyOf(result));
      return parts(copy, result.ring, result.size);
    }
    List<NttPoly> polynomials = host.polynomials();
    if (!host.isLent()) {
      return copyOf(x, polynomials, Purpose.CIPHERTEXTS);
    }
    Parts copy = scratch(words(polynomials.get(0).ring()), polynomials.size());
    upload(polynomials, copy.rows().region());
    return copy;
  }

  /** An encoded plaintext, which nothing writes. */
  Parts plaintext(NttPoly m) {
    return copyOf(m, List.of(m), Purpose.SECRETS);
  }

  /** The plan is that of the key's own level. */
  Key key(SwitchingKey key, Supplier<KeySwitch> plan) {
    return visit.copyOf(
            key,
            KeyCopy.class,
            () -> new KeyCopy(Key.upload(card, plan.get(), key, Purpose.CIPHERTEXTS)))
        .key;
  }

  /** The regions that belong to an owner. If it has none, these are taken and filled. */
  Regions regions(Object owner, Purpose purpose, List<Long> words, Consumer<List<Region>> fill) {
    return visit.copyOf(owner, Regions.class, () -> Regions.filled(card.gpu, purpose, words, fill));
  }

  private Parts copyOf(Object owner, List<NttPoly> polynomials, Purpose purpose) {
    Ring ring = polynomials.get(0).ring();
    List<Long> words = List.of(polynomials.size() * words(ring));
    Regions copy = regions(owner, purpose, words, regions -> upload(polynomials, regions.get(0)));
    return parts(copy, ring, polynomials.size());
  }

  private void upload(List<NttPoly> polynomials, Region to) {
    int[] order = card.order(polynomials.get(0).ring().degree());
    card.gpu.upload(Storage.rows(polynomials, order), to, 0);
  }

  private static Parts parts(Regions copy, Ring ring, int size) {
    return new Parts(new Span(copy.first(), 0, (int) words(ring)), size);
  }

  private static long words(Ring ring) {
    return (long) ring.limbCount() * ring.degree();
  }

  @Override
  public void close() {
    scratch.forEach(Region::close);
    visit.close();
  }
}
