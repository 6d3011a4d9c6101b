/**
 * Builds, encodes, decodes and validates SPIR-V modules for compute shaders. It needs no driver and
 * loads no native code.
 */
package org.polyring.gpu.spirv;
