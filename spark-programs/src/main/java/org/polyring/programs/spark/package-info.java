/** The programs behind {@code spark/run}. They use the public API alone, and promise nothing. */
@org.jspecify.annotations.NullMarked
package org.polyring.programs.spark;
