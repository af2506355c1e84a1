package io.rollcall.internal.gateway.cluster;

import java.time.Duration;

/**
 * How patient the roster is.
 *
 * @param silentPings how many pings in a row a node may miss before it is lost
 * @param probe how long a node has to answer when a newcomer asks for its id
 * @param awaitClosed how long a node whose socket closed stays lost
 * @param awaitSilent how long a node that fell silent stays lost
 * @param missGone how long answers warn of a node that is gone
 * @param listDeparted how long a node that left or is gone stays listed
 */
record Timing(
    Duration pingInterval,
    int silentPings,
    Duration probe,
    Duration awaitClosed,
    Duration awaitSilent,
    Duration missGone,
    Duration listDeparted) {
  static final Timing DEFAULT =
      new Timing(
          Duration.ofSeconds(2),
          5,
          Duration.ofSeconds(5),
          Duration.ofSeconds(60),
          Duration.ofMinutes(15),
          Duration.ofMinutes(15),
          Duration.ofDays(1));
}
