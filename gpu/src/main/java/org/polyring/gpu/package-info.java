/** Batches of polynomials that stay on a GPU between operations. Start from {@link Device}. */
package org.polyring.gpu;
