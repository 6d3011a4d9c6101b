/** A device's memory, queue and pipelines. Only this package uses LWJGL; none of it is thread-safe. */
package org.polyring.gpu.internal.vulkan;
