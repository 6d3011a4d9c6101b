/** The Java contestants of the comparison. */
@org.jspecify.annotations.NullMarked
package org.polyring.bench.worker;
