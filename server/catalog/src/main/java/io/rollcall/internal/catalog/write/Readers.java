package io.rollcall.internal.catalog.write;

import io.rollcall.internal.catalog.TableDescriptor;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Which stored tables this server's statements are reading. Thread-safe. */
public final class Readers {
  private final Set<Pin> open = ConcurrentHashMap.newKeySet();

  public Pin pin() {
    Pin pin = new Pin();
    open.add(pin);
    return pin;
  }

  /** The statements that may have resolved a version of the table that is older than now. */
  List<Pin> of(String tableId) {
    return open.stream().filter(pin -> pin.mayRead(tableId)).toList();
  }

  /** One statement. Until it has settled, it counts as reading every table. */
  public final class Pin implements AutoCloseable {
    private final List<String> tables = new ArrayList<>();
    private boolean settled;

    public synchronized void reads(TableDescriptor table) {
      if (!table.storage().parts().isEmpty()) {
        tables.add(table.id());
      }
    }

    /** The statement has resolved all the tables that it will scan. */
    public synchronized void settle() {
      settled = true;
    }

    synchronized boolean mayRead(String tableId) {
      return !settled || tables.contains(tableId);
    }

    @Override
    public synchronized void close() {
      settled = true;
      tables.clear();
      open.remove(this);
    }
  }
}
