/** The programs behind {@code spark/run}. They use the public API alone, and promise nothing. */
package org.polyring.spark.internal;
