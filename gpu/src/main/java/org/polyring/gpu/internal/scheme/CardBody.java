package org.polyring.gpu.internal.scheme;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.gpu.internal.engine.Card;
import org.polyring.gpu.internal.engine.Door;
import org.polyring.gpu.internal.engine.Storage;
import org.polyring.gpu.internal.resident.Regions;
import org.polyring.gpu.internal.resident.Residents;
import org.polyring.gpu.internal.vulkan.Region;
import org.polyring.schemes.internal.engine.Body;
import org.polyring.schemes.internal.engine.HostBody;

/** A result of the device. It lies there, on the host, or both, and comes to the host when it is read. Thread-safe. */
final class CardBody implements Body, Residents.Result {
  final Door door;
  final Ring ring;
  final int size;
  private final Card card;
  private final Residents residents;
  private volatile @Nullable HostBody host;

  CardBody(Door door, Card card, Residents residents, Ring ring, int size) {
    this.card = card;
    this.door = door;
    this.residents = residents;
    this.ring = ring;
    this.size = size;
  }

  @Override
  public List<NttPoly> read(Ring in) {
    return onHost().read(in);
  }

  @Override
  public List<NttPoly> lend(Ring in) {
    return onHost().lend(in);
  }

  /** The host's copy, if it has one yet. */
  @Nullable
  HostBody saved() {
    return host;
  }

  HostBody onHost() {
    if (host == null) {
      // Closing a device saves its results, so there is only a fault to tell of after that.
      door.runUnlessClosed(this::save);
    }
    HostBody saved = host;
    if (saved == null) {
      throw new IllegalStateException(
          "the ciphertext is gone: its device failed before it could be brought to the host");
    }
    return saved;
  }

  @Override
  public void save() {
    if (host != null) {
      return;
    }
    List<NttPoly> parts = Stream.generate(ring::zeroNtt).limit(size).toList();
    Region region = ((Regions) residents.copyOf(this)).first();
    card.gpu.download(region, Storage.rows(parts, card.order(ring.degree())));
    card.gpu.finish();
    host = new HostBody(parts);
  }
}
