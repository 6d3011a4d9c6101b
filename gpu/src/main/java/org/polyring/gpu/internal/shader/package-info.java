/** A small language of typed words, buffers and loops, in which Java code writes a shader. */
package org.polyring.gpu.internal.shader;
