/**
 * TFHE's lookups on a device: the kernels, and the engine that calls them. On the device a residue fills
 * the top bits of its word, whatever the modulus.
 */
package org.polyring.gpu.internal.torus;
