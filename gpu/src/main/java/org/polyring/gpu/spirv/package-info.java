/**
 * Builds, encodes, decodes and validates SPIR-V modules for compute shaders. It needs no driver and
 * loads no native code.
 *
 * <p>{@link ModuleBuilder} builds a module from typed values, and {@link SpirvModule} encodes,
 * decodes and validates one. A module may have integers of 1 to 2,097,024 bits, floating-point
 * numbers and booleans. It may have null, undefined and composite constants, and specializable
 * ones. Ids may refer forward. Instructions that {@link Op} does not list are refused. A module may
 * have 16 MiB, and an instruction 65,535 words.
 */
package org.polyring.gpu.spirv;
