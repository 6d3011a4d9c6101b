/** What the three schemes share of their implementations of the public interfaces. */
package org.polyring.schemes.internal.base;
