/** The kernels, each with the tables that the host makes for it. Nothing here needs a device. */
package org.polyring.gpu.internal.kernel;
