/** What plans, samplers and encoders share to get from public values down to rows. */
package org.polyring.internal.plan;
