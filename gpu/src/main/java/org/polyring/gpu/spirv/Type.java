package org.polyring.gpu.spirv;

import java.util.List;

/** A SPIR-V type. A {@link ModuleBuilder} declares each one once, when it is first used. */
public sealed interface Type extends Operand {
  /** The types that have no parameters. */
  enum Basic implements Type {
    /** What a function with no result returns. */
    VOID,
    /** True or false. */
    BOOL
  }

  /** An integer. Vulkan takes widths of 8, 16, 32 and 64; any other needs an Intel extension. */
  record Int(int width, boolean signed) implements Type {}

  /** An IEEE 754 number of 16, 32 or 64 bits. */
  record FloatingPoint(int width) implements Type {}

  /** Two to four scalars. */
  record Vector(Type element, int length) implements Type {}

  /** An array whose elements are {@code stride} bytes apart; 0 leaves that to the driver. */
  record Array(Type element, int length, int stride) implements Type {}

  /** An array that fills the rest of a buffer. */
  record RuntimeArray(Type element, int stride) implements Type {}

  /** A structure. One that the host shares is a block, and has a byte offset for each member. */
  record Struct(List<Type> members, List<Integer> offsets) implements Type {
    /** Copies the lists. With no offsets, the structure is not a block. */
    public Struct {
      members = List.copyOf(members);
      offsets = List.copyOf(offsets);
      if (!offsets.isEmpty() && offsets.size() != members.size()) {
        throw new IllegalArgumentException("a block of %d members needs as many offsets, but has %d"
            .formatted(members.size(), offsets.size()));
      }
    }
  }

  /** A pointer into a storage class, given by its number in the specification. */
  record Pointer(int storageClass, Type target) implements Type {}

  /** The signature of a function. */
  record Function(Type result, List<Type> parameters) implements Type {
    /** Copies the list. */
    public Function {
      parameters = List.copyOf(parameters);
    }
  }
}
