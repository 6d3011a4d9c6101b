/**
 * Say what to compute on encrypted vectors, and get the parameters. Start with {@link
 * org.polyring.circuits.Circuit}.
 *
 * <p>A plan is made in four stages:
 *
 * <ol>
 *   <li>Three quarters of each output's error go to the approximations before it. Each share is
 *       divided by how much the later steps enlarge it. A comparison starts a new budget from its
 *       gap.
 *   <li>The steps become instructions on single ciphertexts. A long vector is cut into chunks, and
 *       a short one repeats over the slots. Each ciphertext holds its values scaled to about [-1,
 *       1], and the factors are tracked in the clear.
 *   <li>The errors are followed forwards for a given noise, which proves the bound or fails. Each
 *       noise counts as 24 times its root mean square. In a sum, noise that is independent from
 *       value to value grows with the root of the length, and all other error with the length.
 *   <li>At each degree, the search takes the least scale that passes. With bootstraps it also tries
 *       several depths, and several degrees for the stages of a sign. A value is bootstrapped when
 *       a step finds it too low, and each step runs at the lowest level that it can. The plan with
 *       the least estimated time wins.
 * </ol>
 */
package org.polyring.circuits;
