package org.polyring.gpu.internal.resident;

import static java.util.Objects.requireNonNull;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.polyring.gpu.internal.vulkan.Gpu;

/**
 * The device's copies of objects of the host, such as keys and ciphertexts. A copy is freed when the
 * collector has taken its owner. When the memory is full, the copy that was used longest ago goes, unless a
 * {@link Visit} is using it. Every call needs the door's lock.
 */
public final class Residents {
  /** Device memory. It must not refer to its owner. */
  public interface Copy {
    long words();

    void free();
  }

  /** An owner that was computed on the device, and so cannot be copied there again until it has been saved. */
  public interface Result {
    void save();
  }

  /** Results that fill less than this fraction of the memory are not worth a run of the collector. */
  private static final int SWEPT_SHARE = 8;

  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();
  private final Map<Owner, Copy> leastRecentFirst = new LinkedHashMap<>();

  /** The owners that visits are using, which also keeps them from the collector. */
  private final List<Object> inUse = new ArrayList<>();

  private final long sweptWords;

  /** The words of the results that were made since the collector last ran for them, and not freed. */
  private long unswept;

  public Residents(Gpu gpu) {
    sweptWords = gpu.limits().memoryBytes() / Long.BYTES / SWEPT_SHARE;
    gpu.whenFull(this::makeRoom);
  }

  /** Starts a stretch of work. Visits may nest. */
  public Visit visit() {
    for (Reference<?> gone = collected.poll(); gone != null; gone = collected.poll()) {
      free(leastRecentFirst.remove(gone));
    }
    return new Visit();
  }

  /** The copies that it gives out stay on the device until it is closed. */
  public final class Visit implements AutoCloseable {
    private final int mark = inUse.size();

    /** The copy of an owner, which is made if there is none. One owner always has one type of copy. */
    public <C extends Copy> C copyOf(Object owner, Class<C> type, Supplier<C> maker) {
      inUse.add(owner);
      Copy copy = leastRecentFirst.remove(new Owner(owner, null));
      if (copy == null) {
        copy = maker.get();
        unswept += owner instanceof Result ? copy.words() : 0;
      }
      leastRecentFirst.put(new Owner(owner, collected), copy);
      return type.cast(copy);
    }

    @Override
    public void close() {
      inUse.subList(mark, inUse.size()).clear();
    }
  }

  /** The copy of an owner that has not been saved. */
  public Copy copyOf(Result owner) {
    return requireNonNull(leastRecentFirst.get(new Owner(owner, null)), "the value was released");
  }

  /** Frees the copy of an owner that nothing will read again, if it has one. */
  public void drop(Object owner) {
    Copy copy = leastRecentFirst.remove(new Owner(owner, null));
    if (copy != null && owner instanceof Result) {
      unswept = Math.max(0, unswept - copy.words());
    }
    free(copy);
  }

  /** Saves every result that is still reachable. */
  public void saveAll() {
    if (unswept > 0) {
      sweep();
    }
    for (Owner owner : List.copyOf(leastRecentFirst.keySet())) {
      if (owner.get() instanceof Result result) {
        result.save();
      }
    }
  }

  private boolean makeRoom() {
    if (unswept >= sweptWords && sweep()) {
      return true;
    }
    for (Owner oldest : leastRecentFirst.keySet()) {
      Object owner = oldest.get();
      if (inUse.stream().noneMatch(used -> used == owner)) {
        if (owner instanceof Result result) {
          result.save();
        }
        free(leastRecentFirst.remove(oldest));
        return true;
      }
    }
    return false;
  }

  /**
   * A result takes little of the heap, so the collector may not have looked at it. As the JDK does for
   * direct buffers, this asks it to, so that no garbage is copied to the host. Says whether any was found.
   */
  private boolean sweep() {
    System.gc();
    unswept = 0;
    List<Owner> gone =
        leastRecentFirst.keySet().stream().filter(owner -> owner.refersTo(null)).toList();
    gone.forEach(owner -> free(leastRecentFirst.remove(owner)));
    return !gone.isEmpty();
  }

  private static void free(@Nullable Copy copy) {
    if (copy != null) {
      copy.free();
    }
  }

  /** A weak reference that is equal to those of the same object. */
  private static final class Owner extends WeakReference<Object> {
    private final int hash;

    Owner(Object owner, @Nullable ReferenceQueue<Object> queue) {
      super(owner, queue);
      hash = System.identityHashCode(owner);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      if (this == other) {
        return true;
      }
      Object owner = get();
      return owner != null && other instanceof Owner that && that.refersTo(owner);
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }
}
