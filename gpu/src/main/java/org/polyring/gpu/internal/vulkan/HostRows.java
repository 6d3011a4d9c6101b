package org.polyring.gpu.internal.vulkan;

import java.nio.LongBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows of one length on the host, which lie end to end on the device.
 *
 * @param order if present, a row's word j on the device is word order[j] on the host. It may leave words out.
 */
@SuppressWarnings("ArrayRecordComponent") // Shared, and never written.
public record HostRows(List<long[]> rows, int @Nullable [] order) {
  public static HostRows of(long[] words) {
    return new HostRows(List.of(words), null);
  }

  /** The words of a row on the device. */
  int width() {
    return order == null ? rows.get(0).length : order.length;
  }

  int words() {
    return rows.size() * width();
  }

  /** Copies some words, counted as on the device, to a buffer. */
  void copyTo(LongBuffer buffer, int first) {
    forEachRun(buffer, first, (at, row, inRow, words) -> {
      if (order == null) {
        buffer.put(at, row, inRow, words);
        return;
      }
      for (int j = 0; j < words; j++) {
        buffer.put(at + j, row[order[inRow + j]]);
      }
    });
  }

  /** The reverse. */
  void copyFrom(LongBuffer buffer, int first) {
    forEachRun(buffer, first, (at, row, inRow, words) -> {
      if (order == null) {
        buffer.get(at, row, inRow, words);
        return;
      }
      for (int j = 0; j < words; j++) {
        row[order[inRow + j]] = buffer.get(at + j);
      }
    });
  }

  private interface Run {
    void copy(int inBuffer, long[] row, int inRow, int words);
  }

  private void forEachRun(LongBuffer buffer, int first, Run run) {
    int width = width();
    for (int done = 0; done < buffer.capacity(); ) {
      int inRow = (first + done) % width;
      int words = Math.min(width - inRow, buffer.capacity() - done);
      run.copy(done, rows.get((first + done) / width), inRow, words);
      done += words;
    }
  }
}
