package org.polyring.bench.worker;

import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.atomic.AtomicLong;

/** Something that has a byte form. */
interface Stored {
  void writeTo(OutputStream out) throws IOException;

  /** Counts the bytes that are really written. */
  default long size() throws IOException {
    var count = new AtomicLong();
    writeTo(new OutputStream() {
      @Override
      public void write(int b) {
        count.incrementAndGet();
      }

      @Override
      public void write(byte[] bytes, int offset, int length) {
        count.addAndGet(length);
      }
    });
    return count.get();
  }
}
