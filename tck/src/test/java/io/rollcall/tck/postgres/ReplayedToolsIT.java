package io.rollcall.tck.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.tck.engines.Console;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Neither tool is run: these are the statements that their sources for PostgreSQL build. */
@Timeout(180)
class ReplayedToolsIT {
  private static final String NOT_SYSTEM = " !~ '^information_schema|catalog_history|pg_'";

  @Test
  void dbeaversNavigatorOpensASchemaAndATable() throws SQLException {
    try (Console sql = new Console(Served.connect("ApplicationName=DBeaver"))) {
      assertThat(sql.value("SELECT current_schema(),session_user")).isEqualTo("public|ada");
      sql.update("SET search_path = app,public,\"$user\"");
      assertThat(sql.value("SHOW search_path")).isEqualTo("app");
      assertThat(
              sql.value(
                  "SELECT db.oid,db.* FROM pg_catalog.pg_database db WHERE datname='rollcall'"))
          .contains("|rollcall|");
      assertThat(
              sql.rows(
                  """
                  SELECT t.oid,t.*,c.relkind,format_type(nullif(t.typbasetype, 0), t.typtypmod) as base_type_name, d.description
                  FROM pg_catalog.pg_type t LEFT OUTER JOIN pg_catalog.pg_type et ON et.oid=t.typelem
                  LEFT OUTER JOIN pg_catalog.pg_class c ON c.oid=t.typrelid
                  LEFT OUTER JOIN pg_catalog.pg_description d ON t.oid=d.objoid
                  WHERE t.typname IS NOT NULL AND (c.relkind IS NULL OR c.relkind = 'c')
                  AND (et.typcategory IS NULL OR et.typcategory <> 'C')"""))
          .anyMatch(row -> row.startsWith("20|20|int8|"));
      String schema =
          oid(
              sql,
              """
              SELECT n.oid,n.*,d.description FROM pg_catalog.pg_namespace n
              LEFT OUTER JOIN pg_catalog.pg_description d ON d.objoid=n.oid AND d.objsubid=0 AND d.classoid='pg_namespace'::regclass
              ORDER BY nspname""",
              "app");
      String table =
          oid(
              sql,
              """
              SELECT c.oid,c.*,d.description,pg_catalog.pg_get_expr(c.relpartbound, c.oid) as partition_expr,
              pg_catalog.pg_get_partkeydef(c.oid) as partition_key FROM pg_catalog.pg_class c
              LEFT OUTER JOIN pg_catalog.pg_description d ON d.objoid=c.oid AND d.objsubid=0 AND d.classoid='pg_class'::regclass
              WHERE c.relnamespace=%s AND c.relkind not in ('i','I','c')"""
                  .formatted(schema),
              "orders");
      assertThat(
              sql.rows(
                  """
                  SELECT c.relname,a.*,pg_catalog.pg_get_expr(ad.adbin, ad.adrelid, true) as def_value,dsc.description,dep.objid
                  FROM pg_catalog.pg_attribute a INNER JOIN pg_catalog.pg_class c ON (a.attrelid=c.oid)
                  LEFT OUTER JOIN pg_catalog.pg_attrdef ad ON (a.attrelid=ad.adrelid AND a.attnum = ad.adnum)
                  LEFT OUTER JOIN pg_catalog.pg_description dsc ON (c.oid=dsc.objoid AND a.attnum = dsc.objsubid)
                  LEFT OUTER JOIN pg_depend dep on dep.refobjid = a.attrelid AND dep.deptype = 'i'
                  and dep.refobjsubid = a.attnum and dep.classid = dep.refclassid
                  WHERE NOT a.attisdropped AND c.relkind not in ('i','I','c') AND c.oid=%s ORDER BY a.attnum"""
                      .formatted(table)))
          .hasSize(7)
          .first()
          .asString()
          .contains("|node_id|25|", "The node that holds the row");
    }
  }

  @Test
  void metabaseSyncsTablesFieldsAndKeys() throws SQLException {
    try (Console sql = new Console(Served.connect(""))) {
      assertThat(
              sql.rows(
                  "SELECT nspname, typname FROM pg_type t JOIN pg_namespace n ON n.oid = t.typnamespace WHERE t.oid IN (SELECT DISTINCT enumtypid FROM pg_enum e)"))
          .isEmpty();
      assertThat(
              sql.rows(
                  """
                  SELECT "n"."nspname" AS "schema", "c"."relname" AS "name",
                  CASE "c"."relkind" WHEN 'r' THEN 'TABLE' WHEN 'v' THEN 'VIEW' ELSE NULL END AS "type",
                  "d"."description" AS "description", "stat"."n_live_tup" AS "estimated_row_count"
                  FROM "pg_catalog"."pg_class" AS "c" INNER JOIN "pg_catalog"."pg_namespace" AS "n" ON "c"."relnamespace" = "n"."oid"
                  LEFT JOIN "pg_catalog"."pg_description" AS "d"
                  ON ("c"."oid" = "d"."objoid") AND ("d"."objsubid" = 0) AND ("d"."classoid" = 'pg_class'::regclass)
                  LEFT JOIN "pg_stat_user_tables" AS "stat" ON ("n"."nspname" = "stat"."schemaname") AND ("c"."relname" = "stat"."relname")
                  WHERE ("n"."nspname" !~ '^pg_') AND c.relkind in ('r', 'p', 'v', 'f', 'm') AND ("n"."nspname" IN ('public'))
                  ORDER BY "type" ASC, "schema" ASC, "name" ASC"""))
          .satisfiesExactly(
              table -> assertThat(table).startsWith("public|prices|TABLE"),
              view -> assertThat(view).startsWith("public|paid|VIEW"));
      assertThat(
              sql.rows(
                  """
                  SELECT "c"."column_name" AS "name", FORMAT('%s', "c"."udt_name") AS "database-type",
                  "c"."ordinal_position" - 1 AS "database-position", "pk"."column_name" IS NOT NULL AS "pk?",
                  COL_DESCRIPTION(CAST(CAST(FORMAT('%I.%I', CAST("c"."table_schema" AS TEXT), CAST("c"."table_name" AS TEXT)) AS REGCLASS) AS OID),
                  "c"."ordinal_position") AS "field-comment",
                  (("column_default" IS NULL) OR (LOWER("column_default") = 'null')) AND ("is_nullable" = 'NO')
                  AND NOT ("is_identity" <> 'NO') AS "database-required"
                  FROM "information_schema"."columns" AS "c"
                  LEFT JOIN (SELECT "tc"."table_schema", "tc"."table_name", "kc"."column_name"
                  FROM "information_schema"."table_constraints" AS "tc" INNER JOIN "information_schema"."key_column_usage" AS "kc"
                  ON ("tc"."constraint_name" = "kc"."constraint_name") AND ("tc"."table_name" = "kc"."table_name")
                  WHERE "tc"."constraint_type" = 'PRIMARY KEY') AS "pk"
                  ON ("c"."table_schema" = "pk"."table_schema") AND ("c"."table_name" = "pk"."table_name") AND ("c"."column_name" = "pk"."column_name")
                  WHERE "c"."table_schema" IN ('app') AND c.table_schema"""
                      + NOT_SYSTEM
                      + " ORDER BY \"database-position\""))
          .hasSize(7)
          .startsWith("node_id|text|0|f|The node that holds the row|t")
          .anyMatch(row -> row.startsWith("placed_at|timestamptz|4|"));
      assertThat(
              sql.rows(
                  """
                  SELECT "fk_table"."relname", "fk_column"."attname" FROM "pg_constraint" AS "c"
                  INNER JOIN "pg_class" AS "fk_table" ON "c"."conrelid" = "fk_table"."oid"
                  INNER JOIN "pg_namespace" AS "fk_ns" ON "c"."connamespace" = "fk_ns"."oid"
                  INNER JOIN "pg_attribute" AS "fk_column" ON "c"."conrelid" = "fk_column"."attrelid"
                  WHERE ("c"."contype" = 'f'::char) AND ("fk_column"."attnum" = ANY(c.conkey)) AND fk_ns.nspname"""
                      + NOT_SYSTEM))
          .isEmpty();
    }
  }

  private static String oid(Console sql, String listing, String name) throws SQLException {
    return sql.rows(listing).stream()
        .map(row -> row.split("\\|"))
        .filter(cells -> cells[2].equals(name))
        .findFirst()
        .orElseThrow()[0];
  }
}
