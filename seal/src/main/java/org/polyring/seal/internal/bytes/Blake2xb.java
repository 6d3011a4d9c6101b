package org.polyring.seal.internal.bytes;

import java.util.Arrays;

/**
 * BLAKE2Xb (Aumasson, Neves, Wilcox-O'Hearn and Winnerlein, "BLAKE2X", 2016) on the compression function
 * of RFC 7693, for a key of eight words and a message of one. Bouncy Castle has only the 32-bit variant,
 * and its BLAKE2b takes none of the parameters that this needs. It expands public seeds, and sees no secret.
 */
final class Blake2xb {
  private static final int DIGEST_WORDS = 8;
  private static final int DIGEST_BYTES = 64;
  private static final int BLOCK_WORDS = 16;
  private static final int BLOCK_BYTES = 128;
  private static final int ROUNDS = 12;

  private static final long[] IV = {
    0x6a09e667f3bcc908L, 0xbb67ae8584caa73bL, 0x3c6ef372fe94f82bL, 0xa54ff53a5f1d36f1L,
    0x510e527fade682d1L, 0x9b05688c2b3e6c1fL, 0x1f83d9abfb41bd6bL, 0x5be0cd19137e2179L
  };

  private static final byte[][] SIGMA = {
    {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
    {14, 10, 4, 8, 9, 15, 13, 6, 1, 12, 0, 2, 11, 7, 5, 3},
    {11, 8, 12, 0, 5, 2, 15, 13, 10, 14, 3, 6, 7, 1, 9, 4},
    {7, 9, 3, 1, 13, 12, 11, 14, 2, 6, 5, 10, 4, 0, 15, 8},
    {9, 0, 5, 7, 2, 4, 10, 15, 14, 1, 11, 12, 6, 8, 3, 13},
    {2, 12, 6, 10, 0, 11, 8, 3, 4, 13, 7, 5, 15, 14, 1, 9},
    {12, 5, 1, 15, 14, 13, 4, 10, 0, 7, 6, 3, 9, 2, 8, 11},
    {13, 11, 7, 14, 12, 1, 3, 9, 5, 0, 15, 4, 8, 6, 2, 10},
    {6, 15, 14, 9, 11, 3, 0, 8, 12, 2, 13, 7, 1, 4, 10, 5},
    {10, 2, 8, 4, 7, 6, 1, 5, 15, 11, 9, 14, 3, 12, 13, 0}
  };

  private Blake2xb() {}

  /** Fills an array, whose length is a multiple of eight. */
  static void expand(long[] key, long message, long[] out) {
    long outputLength = ((long) out.length * Long.BYTES) << 32;
    // The sizes of the digest and of the key, a fanout of 1 and a depth of 1.
    long[] root = start(DIGEST_BYTES | DIGEST_BYTES << 8 | 1 << 16 | 1 << 24, outputLength, 0);
    compress(root, Arrays.copyOf(key, BLOCK_WORDS), BLOCK_BYTES, false);
    compress(
        root, Arrays.copyOf(new long[] {message}, BLOCK_WORDS), BLOCK_BYTES + Long.BYTES, true);
    long[] block = Arrays.copyOf(root, BLOCK_WORDS);
    for (int node = 0; node < out.length / DIGEST_WORDS; node++) {
      // The sizes of the digest and of a leaf; the node's offset; the size of the inner hash.
      long[] leaf =
          start(DIGEST_BYTES | (long) DIGEST_BYTES << 32, outputLength | node, DIGEST_BYTES << 8);
      compress(leaf, block, DIGEST_BYTES, true);
      System.arraycopy(leaf, 0, out, node * DIGEST_WORDS, DIGEST_WORDS);
    }
  }

  /** The state for a parameter block that starts with these words, and has no salt. */
  private static long[] start(long first, long second, long third) {
    long[] state = IV.clone();
    state[0] ^= first;
    state[1] ^= second;
    state[2] ^= third;
    return state;
  }

  private static void compress(long[] state, long[] block, long bytesSoFar, boolean last) {
    long[] v = Arrays.copyOf(state, BLOCK_WORDS);
    System.arraycopy(IV, 0, v, DIGEST_WORDS, DIGEST_WORDS);
    v[12] ^= bytesSoFar;
    v[14] ^= last ? -1 : 0;
    for (int round = 0; round < ROUNDS; round++) {
      byte[] s = SIGMA[round % SIGMA.length];
      for (int i = 0; i < 4; i++) {
        mix(v, i, 4 + i, 8 + i, 12 + i, block[s[2 * i]], block[s[2 * i + 1]]);
      }
      for (int i = 0; i < 4; i++) {
        mix(
            v,
            i,
            4 + (i + 1) % 4,
            8 + (i + 2) % 4,
            12 + (i + 3) % 4,
            block[s[8 + 2 * i]],
            block[s[9 + 2 * i]]);
      }
    }
    for (int i = 0; i < DIGEST_WORDS; i++) {
      state[i] ^= v[i] ^ v[DIGEST_WORDS + i];
    }
  }

  private static void mix(long[] v, int a, int b, int c, int d, long x, long y) {
    v[a] += v[b] + x;
    v[d] = Long.rotateRight(v[d] ^ v[a], 32);
    v[c] += v[d];
    v[b] = Long.rotateRight(v[b] ^ v[c], 24);
    v[a] += v[b] + y;
    v[d] = Long.rotateRight(v[d] ^ v[a], 16);
    v[c] += v[d];
    v[b] = Long.rotateRight(v[b] ^ v[c], 63);
  }
}
