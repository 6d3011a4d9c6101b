/** What BGV and BFV share: exact arithmetic on encrypted integers. */
package org.polyring.schemes.integer;
