import java.util.List;
import org.polyring.Ring;
import org.polyring.gpu.Device;

class UsesGpu {
  public static void main(String[] args) {
    Ring ring = Ring.negacyclic(1024, 12289);
    try (Device device = Device.open();
        var x = device.upload(List.of(ring.fromLongs(0, 1)));
        var square = x.multiply(x)) {
      assert square.download().equals(List.of(ring.monomial(1, 2)));
    }
  }
}
