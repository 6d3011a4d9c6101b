/**
 * What is done to every limb. A {@code Basis} is a list of {@code Limb}s, and a value is one row
 * over each. {@code CoefficientOps} and {@code NttOps} compute on rows, and they and the RNS plans
 * reach the limbs through {@code Workers}, which knows the executor.
 */
package org.polyring.internal.limb;
