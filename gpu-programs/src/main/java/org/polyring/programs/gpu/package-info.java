/** The command behind {@code gpu/run}, on the public API alone. */
@org.jspecify.annotations.NullMarked
package org.polyring.programs.gpu;
