package org.polyring.gpu;

import org.polyring.schemes.Accelerator;

/** Lets {@link Accelerator#open} find a {@link Device}. */
public final class DeviceProvider implements Accelerator.Provider {
  /** For the service loader. */
  public DeviceProvider() {}

  @Override
  public Accelerator open() {
    return Device.open();
  }
}
