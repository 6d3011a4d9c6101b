package org.polyring.bench.worker;

import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A loaded problem.
 *
 * @param operation what is timed; its operands are already in the library's own form
 * @param result the answer to the problem as it was loaded, asked for just after one operation
 */
record Job(Runnable operation, Supplier<Stream<?>> result) {}
