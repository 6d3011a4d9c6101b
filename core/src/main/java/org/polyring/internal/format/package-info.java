/** The parts of a record in the byte format, which docs/byte-format.md defines. */
package org.polyring.internal.format;
