package org.polyring.schemes.tfhe;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.polyring.Poly;
import org.polyring.sampling.Sampler;
import org.polyring.schemes.internal.lookup.LookupKey;
import org.polyring.schemes.internal.lookup.LweKeySwitch;

/** Gives the stored bodies of evaluation keys their masks again, in the order of the seed. */
final class KeyExpansion {
  private KeyExpansion() {}

  static LookupKey expand(
      TfheParameters parameters, byte[] seed, List<Poly> rotationBodies, Poly switchBodies) {
    Sampler masks = Sampler.fromSeed(seed);
    // The masks of the key switch come after these.
    ggsw(parameters, masks, rotationBodies).forEachRemaining(skipped -> {});
    ParameterSet set = parameters.set;
    return new LookupKey(
        set.modulusBits,
        parameters.lweDimension(),
        set.lwe.blockSize(),
        parameters.rank(),
        parameters.degree(),
        parameters.sharedBits(),
        set.switchesFirst,
        set.centresModulusSwitch(),
        set.lwe.decomposition(),
        set.glwe.decomposition(),
        switchRows(parameters, masks, switchBodies.array(0)),
        () -> ggsw(parameters, Sampler.fromSeed(seed), rotationBodies));
  }

  private static Iterator<List<List<Poly>>> ggsw(
      TfheParameters parameters, Sampler masks, List<Poly> bodies) {
    int rows = bodies.size() / parameters.lweDimension();
    return IntStream.range(0, parameters.lweDimension())
        .mapToObj(bit -> withMasks(parameters, masks, bodies.subList(bit * rows, (bit + 1) * rows)))
        .iterator();
  }

  private static List<List<Poly>> withMasks(
      TfheParameters parameters, Sampler masks, List<Poly> bodies) {
    List<List<Poly>> rows = new ArrayList<>();
    for (Poly body : bodies) {
      List<Poly> row = new ArrayList<>();
      while (row.size() < parameters.rank()) {
        row.add(masks.uniform(parameters.ring));
      }
      row.add(body);
      rows.add(row);
    }
    return rows;
  }

  private static int[][] switchRows(TfheParameters parameters, Sampler masks, long[] bodies) {
    int n = parameters.lweDimension(), bits = parameters.set.modulusBits;
    int[][] rows = new int[bodies.length][n + 1];
    for (int r = 0; r < rows.length; r++) {
      long[] mask = masks.uniform(parameters.ring, n);
      for (int i = 0; i < n; i++) {
        rows[r][i] = LweKeySwitch.leading(mask[i], bits);
      }
      rows[r][n] = LweKeySwitch.leading(bodies[r], bits);
    }
    return rows;
  }
}
