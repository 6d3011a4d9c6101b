package org.polyring.schemes.internal.rules;

import org.polyring.schemes.NoiseEstimate;

/**
 * All that is known of a ciphertext without its polynomials.
 *
 * @param key the fingerprint of the secret key
 * @param size the number of polynomials
 * @param depth the products in a row that led here, as the parameters count them; it is not stored
 */
public record Shape(long key, int size, int level, double scale, NoiseEstimate noise, int depth) {
  public static final int MAX_SIZE = 16;

  public Shape withKey(long other) {
    return new Shape(other, size, level, scale, noise, depth);
  }

  public Shape withSize(int other) {
    return new Shape(key, other, level, scale, noise, depth);
  }

  public Shape withLevel(int other) {
    return new Shape(key, size, other, scale, noise, depth);
  }

  public Shape withScale(double other) {
    return new Shape(key, size, level, other, noise, depth);
  }

  public Shape withNoise(NoiseEstimate other) {
    return new Shape(key, size, level, scale, other, depth);
  }

  public Shape withDepth(int other) {
    return new Shape(key, size, level, scale, noise, other);
  }
}
