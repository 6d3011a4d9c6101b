/** Framing and small arithmetic that the schemes share. Nothing here is promised. */
package org.polyring.schemes.internal;
