package io.rollcall.tck.node;

import io.rollcall.tck.harness.Jdks;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;

/** The same incidents on the build's own Java, with the agent there from the start. */
@Tag("long")
class IncidentsOnOldestJavaIT extends IncidentsIT {
  @Override
  Path jdkOfTheThird() {
    return Jdks.own();
  }

  @Override
  boolean attachesToTheThird() {
    return false;
  }
}
