package io.rollcall.tck.node;

import static io.rollcall.tck.node.Sql.PATIENCE;
import static io.rollcall.tck.node.Sql.await;
import static io.rollcall.tck.node.Sql.awaitOutput;
import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** {@code rollcall attach} with no process id, and with several. */
@Timeout(180)
class AttachIT extends HostSuite {
  private ChildJvm application() {
    ChildJvm jvm = jvms.start(Jvms.plain(PlainApplication.class, List.of(), "hunter2"));
    jvm.awaitLine("running", PATIENCE);
    return jvm;
  }

  private ChildJvm attach(int exit, Object... arguments) {
    ProcessBuilder command = ServerProcess.command("attach");
    List.of(arguments).forEach(argument -> command.command().add(argument.toString()));
    ChildJvm attach = jvms.start(command);
    assertThat(attach.awaitExit(PATIENCE)).as(attach::output).isEqualTo(exit);
    return attach;
  }

  @Test
  void listsJvmsAndAttachesToEachThatItCan() {
    ChildJvm one = application();
    ChildJvm two = application();
    ChildJvm cat = jvms.start(new ProcessBuilder("cat"));

    ChildJvm listing = attach(0);
    awaitOutput(listing, "Attach with");
    assertThat(listing.output().lines())
        .contains(one.pid() + " " + PlainApplication.class.getName())
        .noneMatch(line -> line.startsWith(cat.pid() + " ") || line.contains("hunter2"));

    awaitOutput(
        attach(2, one.pid(), two.pid(), "--server", server.address(), "--id", "both"), "one node");
    awaitOutput(
        attach(1, one.pid(), cat.pid(), two.pid(), "--server", server.address()), "is not a JVM");
    await(
        connection,
        "SELECT count(*) FROM jvm.runtime WHERE pid IN (" + one.pid() + ", " + two.pid() + ")",
        "2");
  }
}
