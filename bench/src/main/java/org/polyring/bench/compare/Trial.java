package org.polyring.bench.compare;

import java.io.IOException;

/** What a name on the command line selects. It adds one or more lines to the report. */
interface Trial {
  String id();

  /** What {@code --list} says of it. */
  String description();

  void run(Roster roster, Effort effort, Report report)
      throws IOException, InterruptedException, Missing;
}
