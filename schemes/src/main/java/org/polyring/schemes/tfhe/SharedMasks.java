package org.polyring.schemes.tfhe;

import java.util.List;
import org.polyring.Poly;
import org.polyring.torus.Bootstrapping;

/**
 * Messages that a public key encrypted together, each kN of them as one ring ciphertext. Nobody
 * changes the polynomials.
 */
record SharedMasks(TfheParameters parameters, long fingerprint, List<Block> blocks) {
  /** A ring ciphertext, of whose body only the coefficients with a message are kept. */
  record Block(Poly mask, Poly bodies) {}

  /** The ciphertext of one message, which is known to lie in 0 to largest. */
  TfheCiphertext extract(int index, int largest) {
    int dimension = parameters.dimension(), place = index % dimension;
    Block block = blocks.get(index / dimension);
    long[] words = Bootstrapping.extract(List.of(block.mask, block.mask.ring().zero()), place);
    words[dimension] = block.bodies.array(0)[place];
    NoiseTerms noise = NoiseTerms.correlatedSource(words, parameters.noise.publicKey);
    return new TfheCiphertext(parameters, fingerprint, words, 0, largest, noise);
  }
}
