package io.rollcall.node.internal.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.node.internal.table.ScanContext;
import io.rollcall.node.internal.table.Scans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The kernel's files, as containers and plain machines have them. */
class OsTableTest {
  private static final String V2 = "30 25 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw\n";

  @TempDir Path root;

  private void write(String file, String text) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    Files.writeString(root.resolve(file), text);
  }

  private String limits() {
    return Scans.rows(OsTable.create(root), "memory_limit_bytes", "cpu_limit", "throttled_ms")
        .get(0)
        .toString();
  }

  @Test
  void aContainerOfVersion2() throws IOException {
    write("proc/self/cgroup", "0::/\n");
    write("proc/self/mountinfo", V2);
    write("sys/fs/cgroup/memory.max", "536870912\n");
    write("sys/fs/cgroup/cpu.max", "150000 100000\n");
    write("sys/fs/cgroup/cpu.stat", "usage_usec 9\nnr_throttled 3\nthrottled_usec 2500000\n");
    assertThat(limits()).isEqualTo("[536870912, 1.5, 2500]");
  }

  @Test
  void theTightestLimitMayBeOfAGroupAbove() throws IOException {
    write("proc/self/cgroup", "0::/pods/web\n");
    write("proc/self/mountinfo", V2);
    write("sys/fs/cgroup/pods/web/memory.max", "2000\n");
    write("sys/fs/cgroup/pods/web/cpu.max", "max 100000\n");
    write("sys/fs/cgroup/pods/web/cpu.stat", "throttled_usec 0\n");
    assertThat(limits()).isEqualTo("[2000, null, null]");
    write("sys/fs/cgroup/pods/memory.max", "1000\n");
    write("sys/fs/cgroup/pods/cpu.max", "50000 100000\n");
    write("sys/fs/cgroup/pods/cpu.stat", "throttled_usec 7000\n");
    assertThat(limits()).isEqualTo("[1000, 0.5, 7]");
  }

  @Test
  void aContainerOfVersion1BesideAnEmptyVersion2() throws IOException {
    write("proc/self/cgroup", "5:cpuset:/x\n4:memory:/docker/ab\n3:cpu,cpuacct:/docker/ab\n0::/\n");
    write(
        "proc/self/mountinfo",
        """
        29 25 0:25 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw
        30 25 0:26 /x /sys/fs/cgroup/cpuset ro - cgroup cgroup rw,cpuset
        31 25 0:27 /docker/ab /sys/fs/cgroup/memory ro master:1 - cgroup cgroup rw,memory
        32 25 0:28 /docker/ab /sys/fs/cgroup/cpu,cpuacct ro - cgroup cgroup rw,cpu,cpuacct
        """);
    write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
    write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    write("sys/fs/cgroup/cpu,cpuacct/cpu.stat", "nr_periods 5\nthrottled_time 4000000\n");
    assertThat(limits()).isEqualTo("[null, null, null]");
    write("sys/fs/cgroup/memory/memory.limit_in_bytes", "268435456\n");
    write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "200000\n");
    assertThat(limits()).isEqualTo("[268435456, 2.0, 4]");
  }

  @Test
  void theProcessItself() throws IOException {
    write("proc/self/status", "VmHWM:\t    9000 kB\nVmRSS:\t    2048 kB\n");
    write(
        "proc/self/limits",
        "Max processes   7   7\nMax open files            1024     4096  files\n");
    Path descriptors = Files.createDirectories(root.resolve("proc/self/fd"));
    Files.createSymbolicLink(descriptors.resolve("0"), root);
    Files.createSymbolicLink(descriptors.resolve("7"), Path.of("socket:[4711]"));
    assertThat(Scans.rows(OsTable.create(root), "rss_bytes", "open_files", "max_files", "sockets"))
        .hasToString("[[2097152, 2, 1024, 1]]");
  }

  @Test
  void withoutProcItSaysSo() {
    ScanContext context = Scans.context();
    assertThat(Scans.rows(OsTable.create(root), context, "rss_bytes", "open_files", "cpu_limit"))
        .hasToString("[[null, null, null]]");
    assertThat(context.takeWarnings()).singleElement().asString().contains("/proc");
  }
}
