/** The command behind {@code gpu/run}, on the public API alone. */
package org.polyring.gpu.tool;
