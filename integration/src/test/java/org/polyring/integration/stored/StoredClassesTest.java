package org.polyring.integration.stored;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.ParseException;
import org.polyring.gpu.DeviceException;
import org.polyring.integration.stored.Sample.Form;
import org.polyring.ir.Diagnostic;
import org.polyring.ir.ProgramException;
import org.polyring.schemes.NoiseException;

/** The exceptions that release b13eed8 serialized, and its streams that hold a class itself. */
class StoredClassesTest {
  @Test
  void exceptionsKeepTheirDetails() {
    var sample = new Sample("exceptions", Form.SERIALIZED);
    assertEquals(
        "raise the depth", sample.deserialized("noise", NoiseException.class).getMessage());
    assertEquals(3, sample.deserialized("parse", ParseException.class).column());
    Diagnostic fault =
        sample.deserialized("program", ProgramException.class).diagnostics().get(0);
    assertEquals(List.of(2, 10), List.of(fault.line(), fault.column()));
    assertEquals(
        DeviceException.Reason.UNAVAILABLE,
        sample.deserialized("device", DeviceException.class).reason());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"bgv", "bfv", "ckks", "bgv-committee", "tfhe-gates", "format-2", "exceptions"})
  void checkedListsTakeTheObjectsOfTheirClassAlone(String folder) throws ClassNotFoundException {
    Map<?, ?> lists = new Sample("classes", Form.SERIALIZED).deserialized();
    for (Object value : new Sample(folder, Form.SERIALIZED).deserialized().values()) {
      int taken = 0;
      for (Map.Entry<?, ?> entry : lists.entrySet()) {
        @SuppressWarnings("unchecked") // The list checks its elements itself.
        var list = (List<Object>) entry.getValue();
        if (Class.forName((String) entry.getKey()).isInstance(value)) {
          list.add(value);
          taken++;
        } else {
          assertThrows(ClassCastException.class, () -> list.add(value));
        }
      }
      assertTrue(taken > 0, () -> "no list takes a " + value.getClass());
    }
  }
}
