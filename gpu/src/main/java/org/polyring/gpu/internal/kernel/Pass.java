package org.polyring.gpu.internal.kernel;

import java.util.List;
import java.util.Locale;
import org.polyring.gpu.internal.field.Arithmetic;
import org.polyring.gpu.internal.shader.Kernel;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.Words;

/**
 * One pass of the transform over memory, fused with the work before and after it.
 *
 * <p>The arguments are the two of {@link Twiddles}, then the source's, and then the sink's. The result
 * may lie where the source reads the same limb.
 */
public record Pass(Source source, Reach reach, boolean inverse, Sink sink, List<Arithmetic> kinds)
    implements Kernel {
  @Override
  public String label() {
    String stages = reach == Reach.NONE
        ? "no stage"
        : (inverse ? "inverse " : "forward ") + reach.name().toLowerCase(Locale.ROOT);
    return source.label + stages + sink.label;
  }

  @Override
  public int threads(int logDegree) {
    return Tile.threads(logDegree);
  }

  @Override
  public void write(Shader shader) {
    var twiddles = new Twiddles(shader);
    Source.Reader reader = source.declare(shader);
    Sink.Writer writer = sink.declare(shader);
    Words shared = Tile.memory(shader);
    twiddles.inOwnField(kinds, field -> {
      var tile = new Tile(shader, shared, field, reach, inverse);
      writer.write(tile, new Stages(shader, tile, twiddles).apply(reader.read(tile)));
    });
  }
}
