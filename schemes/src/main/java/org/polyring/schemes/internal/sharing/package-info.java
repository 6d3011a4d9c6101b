/** What lets others see a result: flooding, and the protocols of several parties. */
package org.polyring.schemes.internal.sharing;
