/** What stays on the device between calls, and leaves it when it is unreachable or the memory is full. */
package org.polyring.gpu.internal.resident;
