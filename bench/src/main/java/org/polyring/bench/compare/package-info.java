/** The comparison with other libraries, each in a process of its own. */
@org.jspecify.annotations.NullMarked
package org.polyring.bench.compare;
