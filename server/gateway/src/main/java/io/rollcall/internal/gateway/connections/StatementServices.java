package io.rollcall.internal.gateway.connections;

import io.rollcall.internal.catalog.Settings;
import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.gateway.cluster.ClusterService;
import io.rollcall.internal.gateway.config.Limits;
import io.rollcall.internal.gateway.security.Logins;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.sql.service.SqlService;
import java.time.InstantSource;

/** The parts of a server that connections use. */
public record StatementServices(
    Catalog catalog,
    SqlService sql,
    ClusterService cluster,
    MemoryBudget budget,
    Settings defaults,
    Limits limits,
    Logins logins,
    InstantSource clock) {}
