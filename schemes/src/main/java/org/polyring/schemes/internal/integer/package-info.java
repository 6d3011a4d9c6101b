/** What BGV and BFV share of their implementations of the public interfaces. */
package org.polyring.schemes.internal.integer;
