/**
 * The arithmetic behind rings, in three layers: a {@code Domain} computes on arrays of
 * coefficients, a {@code Limb} adds the polynomial modulus, and an {@code Engine} runs a ring's
 * limbs. Arguments are checked before they get here.
 */
package org.polyring.internal.engine;
