package org.polyring.schemes.internal.rules;

import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.Range;

/**
 * All that is known of a ciphertext without its polynomials.
 *
 * @param key the fingerprint of the secret key
 * @param size the number of polynomials
 * @param depth the products in a row that led here, as the parameters count them; it is not stored
 * @param unseenBits by how much the error of real values may exceed that in their imaginary parts, where
 *     decryption measures it; see {@link Drowning#seenError}
 */
public record Shape(
    long key,
    int size,
    int level,
    double scale,
    NoiseEstimate noise,
    Contents contents,
    int depth,
    int unseenBits) {
  public static final int MAX_SIZE = 16;

  public Range range() {
    return contents.range();
  }

  public Slots slots() {
    return contents.slots();
  }

  public Shape withKey(long other) {
    return new Shape(other, size, level, scale, noise, contents, depth, unseenBits);
  }

  public Shape withSize(int other) {
    return new Shape(key, other, level, scale, noise, contents, depth, unseenBits);
  }

  public Shape withLevel(int other) {
    return new Shape(key, size, other, scale, noise, contents, depth, unseenBits);
  }

  public Shape withScale(double other) {
    return new Shape(key, size, level, other, noise, contents, depth, unseenBits);
  }

  public Shape withNoise(NoiseEstimate other) {
    return new Shape(key, size, level, scale, other, contents, depth, unseenBits);
  }

  public Shape withContents(Contents other) {
    return new Shape(key, size, level, scale, noise, other, depth, unseenBits);
  }

  public Shape withDepth(int other) {
    return new Shape(key, size, level, scale, noise, contents, other, unseenBits);
  }

  public Shape withUnseenBits(int other) {
    return new Shape(key, size, level, scale, noise, contents, depth, other);
  }
}
