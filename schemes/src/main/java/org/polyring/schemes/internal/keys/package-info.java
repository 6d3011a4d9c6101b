/** Keys and encryption. Whatever touches a secret runs here, on the host. */
package org.polyring.schemes.internal.keys;
