/** Reads the slow logs of MySQL, MariaDB, Percona Server and TiDB as tables. Start at SlowLogs. */
@NullMarked
package io.rollcall.internal.gateway.slowlog;

import org.jspecify.annotations.NullMarked;
