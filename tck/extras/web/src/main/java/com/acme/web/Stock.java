package com.acme.web;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.cache.CacheBuilder;
import com.zaxxer.hikari.HikariDataSource;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

/** Objects of every kind. Whatever runs their code after the start prints TRIPPED. */
final class Stock {
  enum Size {
    SMALL;

    @Override
    public String toString() {
      return trip("toString");
    }
  }

  static class Item {
    final String name;
    final int count;
    final String apiKey = "hunter2";
    final Size size = Size.SMALL;

    Item(String name, int count) {
      this.name = name;
      this.count = count;
    }

    public String getName() {
      return trip("getName");
    }

    @Override
    public String toString() {
      return trip("toString");
    }

    @Override
    public boolean equals(Object other) {
      return trip("equals").isEmpty();
    }

    @Override
    public int hashCode() {
      return trip("hashCode").length();
    }
  }

  static final class Perishable extends Item {
    final Instant bestBefore;
    final BigDecimal price = new BigDecimal("1.25");
    final AtomicLong sold = new AtomicLong(7);
    final List<Item> parts = List.of(new Item("lid", 1));

    Perishable(String name, Instant bestBefore) {
      super(name, 2);
      this.bestBefore = bestBefore;
    }
  }

  /** Its own field may be seen, and those of its superclass may not. */
  static final class OwnPool extends HikariDataSource {
    final String region = "east";

    OwnPool() {
      setPassword("hunter2");
      setUsername("hunter2");
    }
  }

  static final class Wiring {
    final HikariDataSource pool = new HikariDataSource();
    final OwnPool ownPool = new OwnPool();
    final ClassLoader loader = Stock.class.getClassLoader();
    final Map<String, String> environment = System.getenv();
    final Properties properties = System.getProperties();
    final String url = "postgres://ada:hunter2@db/shop";

    Wiring() {
      pool.setUsername("hunter2");
    }
  }

  static final class Dormant {
    static final List<String> names = List.of(trip("a static initialiser"));
  }

  static final Item TEA = new Item("tea", 3);
  static final Item JAM = new Perishable("jam", Instant.parse("2030-01-02T03:04:05Z"));

  static final List<Item> list = new ArrayList<>(Arrays.asList(TEA, null, JAM));
  static final Item[] array = {TEA, JAM};
  static final int[] numbers = {1, 2, 3};
  static final Set<String> set = new HashSet<>(Set.of("a", "b"));
  static final List<Item> empty = new ArrayList<>();
  static final List<Item> forever = List.of(new Perishable("salt", Instant.MAX));
  static final Map<Long, Item> hashMap = Collections.synchronizedMap(new HashMap<>());
  static final Map<Long, Item> treeMap = new TreeMap<>();
  static final Map<Long, Item> weakMap = new WeakHashMap<>();
  static final Map<Long, Item> lru =
      new LinkedHashMap<>() {
        @Override
        public Set<Map.Entry<Long, Item>> entrySet() {
          trip("entrySet");
          return super.entrySet();
        }
      };
  static final Cache<Long, Item> caffeine = Caffeine.newBuilder().maximumSize(9).build();
  static final Cache<Long, Item> weakCaffeine =
      Caffeine.newBuilder().weakKeys().softValues().build();
  static final com.google.common.cache.Cache<Long, Item> guava = CacheBuilder.newBuilder().build();
  static final com.google.common.cache.Cache<Long, Item> weakGuava =
      CacheBuilder.newBuilder().weakKeys().weakValues().build();
  static final AtomicReference<Map<Long, Item>> swapped = new AtomicReference<>(treeMap);
  static final Map<String, String> settings = Map.of("db.password", "hunter2", "mode", "fast");
  static final Map<String, String> tokens = Map.of("hunter2", "hunter2");
  static final Map<Integer, Item> many = new ConcurrentHashMap<>();
  static final Wiring wiring = new Wiring();
  static final Class<?> dormant = Dormant.class;
  static final List<String> lazy =
      new AbstractList<>() {
        @Override
        public String get(int index) {
          return trip("get");
        }

        @Override
        public int size() {
          return trip("size").length();
        }
      };

  private Stock() {}

  static void fill(int count) {
    for (Map<Long, Item> map :
        List.of(
            hashMap,
            treeMap,
            weakMap,
            lru,
            caffeine.asMap(),
            weakCaffeine.asMap(),
            guava.asMap(),
            weakGuava.asMap())) {
      map.put(1L, TEA);
      map.put(2L, JAM);
    }
    String[] names = {"tea", "jam", "salt", "rice"};
    for (int i = 0; i < count; i++) {
      many.put(i, new Item(names[i % names.length], i));
    }
  }

  static String trip(String what) {
    System.out.println("TRIPPED " + what);
    return what;
  }
}
