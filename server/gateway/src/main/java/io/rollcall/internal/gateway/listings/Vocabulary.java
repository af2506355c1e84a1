package io.rollcall.internal.gateway.listings;

import java.util.Optional;
import org.apache.calcite.sql.SqlJdbcFunctionCall;

/** The words that DatabaseMetaData lists for editors to complete and colour. */
public final class Vocabulary {
  private Vocabulary() {}

  /** The answer of a DatabaseMetaData method that returns words with commas between them. */
  public static Optional<String> of(String method) {
    return Optional.ofNullable(
        switch (method) {
          case "getSQLKeywords" ->
              "ANALYZE,APPEND,BUCKETS,CATALOGS,CLUSTERED,COMMENT,DELIMITED,EXPLAIN,FIELDS,FORGET,FORMAT,IF,ILIKE,KILL,LIMIT,LOCATION,"
                  + "MINUS,OFFSET,OVERWRITE,PARTITIONED,QUALIFY,REFRESH,RENAME,REPLACE,RLIKE,SCHEMAS,SHOW,SORTED,STORED,TABLES,TBLPROPERTIES,TERMINATED,USE";
          case "getNumericFunctions" -> SqlJdbcFunctionCall.getNumericFunctions();
          case "getStringFunctions" -> SqlJdbcFunctionCall.getStringFunctions();
          case "getSystemFunctions" -> "CONVERT,DATABASE,IFNULL";
          case "getTimeDateFunctions" ->
              "CURDATE,CURTIME,DAYNAME,DAYOFMONTH,DAYOFWEEK,DAYOFYEAR,HOUR,MINUTE,MONTH,"
                  + "MONTHNAME,NOW,QUARTER,SECOND,TIMESTAMPADD,TIMESTAMPDIFF,WEEK,YEAR";
          default -> null;
        });
  }
}
