package org.polyring.examples;

import java.util.List;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.sampling.Distribution;
import org.polyring.sampling.Sampler;

/** An encryption of zero, from which anyone can make more. */
record PublicKey(List<NttPoly> zero) {
  /** Multiplies the key by a small u, hides u behind fresh errors, and adds the message. */
  List<NttPoly> encrypt(Poly message, Sampler sampler) {
    Ring ring = message.ring();
    NttPoly u = sampler.sample(Distribution.ternary(), ring).toNtt();
    Poly e0 = sampler.sample(SecretKey.ERROR, ring);
    Poly e1 = sampler.sample(SecretKey.ERROR, ring);
    return List.of(
        zero.get(0).multiplyAdd(u, message.add(e0).toNtt()),
        zero.get(1).multiplyAdd(u, e1.toNtt()));
  }
}
