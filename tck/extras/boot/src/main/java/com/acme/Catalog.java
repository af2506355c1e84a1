package com.acme;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.text.WordUtils;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** A bean that Spring puts behind a proxy. */
@Service
@Transactional(readOnly = true)
public class Catalog {
  private final JdbcTemplate database;
  private final Cache<Integer, String> names = Caffeine.newBuilder().maximumSize(100).build();
  private final Map<String, Integer> searches = new HashMap<>();

  Catalog(JdbcTemplate database) {
    this.database = database;
  }

  public String name(int product) {
    return names.get(
        product,
        id ->
            WordUtils.capitalize(
                database.queryForObject(
                    "SELECT name FROM products WHERE id = ?", String.class, id)));
  }

  public synchronized void noteSearches(Iterable<String> texts) {
    texts.forEach(text -> searches.merge(text, 1, Integer::sum));
  }

  public synchronized void forgetSearches() {
    searches.clear();
  }
}
