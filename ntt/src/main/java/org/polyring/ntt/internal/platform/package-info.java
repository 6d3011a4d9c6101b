/**
 * The choice of kernels. {@code Backend} knows which can run, and a {@code KernelSet} knows from
 * when. {@code Barriers} keep C2 from inlining a loop.
 */
package org.polyring.ntt.internal.platform;
