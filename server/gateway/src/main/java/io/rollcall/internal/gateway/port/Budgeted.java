package io.rollcall.internal.gateway.port;

import io.rollcall.internal.gateway.connections.Caller;
import io.rollcall.internal.gateway.port.Endpoint.Reply;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.RollcallException;

/** Counts what a large request becomes once it is decoded against the statements' memory. */
public record Budgeted(Endpoint endpoint, MemoryBudget budget) implements Endpoint {

  @Override
  public Reply answer(byte[] request, Caller caller) {
    if (request.length <= RequestBody.SMALL_BYTES) {
      return endpoint.answer(request, caller);
    }
    try (MemoryBudget.Reservation memory = budget.reserve("Decoding the request")) {
      memory.resize(endpoint.decodedSize(request));
      return endpoint.answer(request, caller);
    } catch (RollcallException e) {
      return refuse(request, e);
    }
  }

  @Override
  public Reply refuse(byte[] start, RollcallException why) {
    return endpoint.refuse(start, why);
  }
}
