/** The {@code polyring} command. Nothing here is API. */
@org.jspecify.annotations.NullMarked
package org.polyring.cli;
