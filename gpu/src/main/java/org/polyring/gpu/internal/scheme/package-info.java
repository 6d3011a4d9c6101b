/** The engine of BGV, BFV and CKKS on a device. */
package org.polyring.gpu.internal.scheme;
