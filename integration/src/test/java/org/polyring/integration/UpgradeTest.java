package org.polyring.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UpgradeTest {
  private static final String PAGE = """
      Call depth(2) first.
      ```java
      var p = builder().depth(2)
          .build();
      use(p);
      ```
      ```sh
      ./polyring run $p --old
      ```
      """;

  @TempDir
  Path folder;

  private String upgraded(String entries) throws IOException {
    Path page = Files.writeString(folder.resolve("page.md"), PAGE);
    String changelog = entries + "## 0.1.0 (abc)\n```diff\n- an earlier release's step\n```\n";
    Upgrade.apply(Upgrade.steps(changelog, "abc"), folder);
    return Files.readString(page);
  }

  @Test
  void stepsRewriteCodeAndLeaveProse() throws IOException {
    assertEquals("""
        Call depth(2) first.
        ```java
        var p = builder().depth(3).build();
        check(p);
        use(p);
        ```
        ```sh
        ./polyring run $p --new
        ```
        """, upgraded("""
        - An entry of a list.

          ```diff
          - depth(2) .build()
          + depth(3).build()

          + check(p);
            use(p);
          ```

        ```diff
        -run $p --old
        +run $p --new
        ```
        """));
  }

  @Test
  void aStepThatMatchesOnlyProseIsRefused() {
    var refusal = assertThrows(
        IllegalArgumentException.class, () -> upgraded("```diff\n- first.\n+ last.\n```\n"));
    assertTrue(refusal.getMessage().endsWith("no sample of the release:\nfirst."));
  }

  @Test
  void aStepMustSayWhereItGoes() {
    assertThrows(IllegalArgumentException.class, () -> upgraded("```diff\n+ check(p);\n```\n"));
  }

  @Test
  void theChangelogMustNameTheRelease() {
    assertThrows(IllegalArgumentException.class, () -> Upgrade.steps("## 0.1.0 (abc)\n", "def"));
  }
}
