/** The engines of a dry run, which compute on cleartext and need no keys. */
package org.polyring.schemes.internal.dry;
