/**
 * A device's memory, queue and pipelines. Only this package uses LWJGL; none of it is thread-safe.
 *
 * <p>Submissions fill across calls, and start early only if the device is running out of work. Each
 * passes over at most 512 MiB, unless it is a single dispatch, so that a driver's watchdog does not
 * reset the card. They go to a queue without graphics if there is one.
 *
 * <p>The memory is a card's own, or any heap of an integrated device.
 */
package org.polyring.gpu.internal.vulkan;
