/** Operations on whole batches, as sequences of kernels. Nothing here is thread-safe. */
package org.polyring.gpu.internal.engine;
