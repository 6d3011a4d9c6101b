package org.polyring.schemes.internal.rules;

/**
 * What the rules know of a matrix in the clear.
 *
 * @param peakBits by how much it can enlarge the largest slot
 * @param deviationBits by how much it enlarges independent errors
 */
public record Gain(double peakBits, double deviationBits, int diagonals, int giantSteps) {}
