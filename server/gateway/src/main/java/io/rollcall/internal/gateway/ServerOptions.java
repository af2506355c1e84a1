package io.rollcall.internal.gateway;

import io.netty.util.NetUtil;
import io.rollcall.internal.gateway.config.Configuration;
import io.rollcall.internal.gateway.connections.Leases;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a server is started with.
 *
 * @param advertise HOST:PORT for nodes that another server tells of this one; null to work it out
 * @param files the folders that a LOCATION may lead into
 */
public record ServerOptions(
    InetSocketAddress bind,
    @Nullable String advertise,
    String id,
    Leases leases,
    Path data,
    List<Path> files,
    Configuration configuration) {
  String advertised(int port) throws UnknownHostException {
    if (advertise != null) {
      return advertise;
    }
    InetAddress host =
        bind.getAddress().isAnyLocalAddress() ? InetAddress.getLocalHost() : bind.getAddress();
    return NetUtil.toSocketAddressString(NetUtil.toAddressString(host), port);
  }
}
