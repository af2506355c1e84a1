package io.rollcall.tck.ignite;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.ignite.Ignition;
import org.apache.ignite.calcite.CalciteQueryEngineConfiguration;
import org.apache.ignite.configuration.ClientConnectorConfiguration;
import org.apache.ignite.configuration.DataRegionConfiguration;
import org.apache.ignite.configuration.DataStorageConfiguration;
import org.apache.ignite.configuration.IgniteConfiguration;
import org.apache.ignite.configuration.SqlConfiguration;
import org.apache.ignite.indexing.IndexingQueryEngineConfiguration;
import org.apache.ignite.spi.communication.tcp.TcpCommunicationSpi;
import org.apache.ignite.spi.discovery.tcp.TcpDiscoverySpi;
import org.apache.ignite.spi.discovery.tcp.ipfinder.vm.TcpDiscoveryVmIpFinder;

/** One node of an Ignite cluster that stays on loopback, until its input ends. */
public final class IgniteNode {
  private static final String LOOPBACK = "127.0.0.1";

  private IgniteNode() {}

  /**
   * Arguments: a work folder; the first node's discovery port; and this node's ports for discovery,
   * for other nodes and for clients. Prints {@code ready}.
   */
  public static void main(String[] arguments) throws IOException {
    System.setProperty("IGNITE_UPDATE_NOTIFIER", "false");
    IgniteConfiguration configuration =
        new IgniteConfiguration()
            .setLocalHost(LOOPBACK)
            .setWorkDirectory(arguments[0])
            .setConnectorConfiguration(null)
            .setMetricsLogFrequency(0)
            .setFailureDetectionTimeout(120_000)
            .setDiscoverySpi(
                new TcpDiscoverySpi()
                    .setIpFinder(
                        new TcpDiscoveryVmIpFinder()
                            .setAddresses(List.of(LOOPBACK + ":" + arguments[1])))
                    .setLocalAddress(LOOPBACK)
                    .setLocalPort(Integer.parseInt(arguments[2]))
                    .setLocalPortRange(0))
            .setCommunicationSpi(
                new TcpCommunicationSpi()
                    .setLocalAddress(LOOPBACK)
                    .setLocalPort(Integer.parseInt(arguments[3]))
                    .setLocalPortRange(0))
            .setClientConnectorConfiguration(
                new ClientConnectorConfiguration()
                    .setHost(LOOPBACK)
                    .setPort(Integer.parseInt(arguments[4]))
                    .setPortRange(0))
            .setDataStorageConfiguration(
                new DataStorageConfiguration()
                    .setDefaultDataRegionConfiguration(
                        new DataRegionConfiguration().setMaxSize(1L << 30)))
            .setSqlConfiguration(
                new SqlConfiguration()
                    .setLongQueryWarningTimeout(0)
                    .setQueryEnginesConfiguration(
                        new IndexingQueryEngineConfiguration().setDefault(true),
                        new CalciteQueryEngineConfiguration()));
    Ignition.start(configuration);
    System.out.println("ready");
    System.in.transferTo(OutputStream.nullOutputStream());
    System.exit(0);
  }
}
