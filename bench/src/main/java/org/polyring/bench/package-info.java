/** JMH benchmarks, and what the measuring programs share. */
@org.jspecify.annotations.NullMarked
package org.polyring.bench;
