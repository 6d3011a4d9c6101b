/** Measurements that need a fresh JVM. Each prints one line of numbers. */
@org.jspecify.annotations.NullMarked
package org.polyring.bench.probe;
