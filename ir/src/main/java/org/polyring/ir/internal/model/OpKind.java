package org.polyring.ir.internal.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The structure that all ops of one name have.
 *
 * @param isolated whether outer values are hidden from its regions
 * @param terminator the op that ends each of its regions, if any must
 * @param parents the ops whose regions it ends, if it is a terminator
 */
public record OpKind(
    String name,
    int operandCount,
    int resultCount,
    int regionCount,
    boolean isolated,
    @Nullable String terminator,
    List<String> parents) {
  /** The count of operands, results or regions that the op's own verifier checks. */
  public static final int ANY = -1;

  public static final String MODULE = "builtin.module";
  public static final String FUNCTION = "func.func";
}
