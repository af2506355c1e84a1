package io.rollcall.internal.gateway.listings;

import static java.util.Map.entry;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.sql.ResultColumn;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The columns that JDBC prescribes for each listing. A column is text unless a type follows it. */
final class Layouts {
  private static final String TABLE = "TABLE_CAT TABLE_SCHEM TABLE_NAME ";
  private static final String TYPE = "TYPE_CAT TYPE_SCHEM TYPE_NAME ";
  private static final String FUNCTION = "FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME ";
  private static final String PROCEDURE = "PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME ";
  private static final String GRANT = "GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE";
  private static final String SQL_TYPE = "SQL_DATA_TYPE:INTEGER SQL_DATETIME_SUB:INTEGER ";
  private static final String PLACE =
      "CHAR_OCTET_LENGTH:INTEGER ORDINAL_POSITION:INTEGER IS_NULLABLE ";
  private static final String DIGITS = "DECIMAL_DIGITS:INTEGER NUM_PREC_RADIX:INTEGER ";
  private static final String SCOPE =
      "SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE:SMALLINT";
  private static final String ARGUMENT =
      "COLUMN_NAME COLUMN_TYPE:SMALLINT DATA_TYPE:INTEGER TYPE_NAME PRECISION:INTEGER "
          + "LENGTH:INTEGER SCALE:SMALLINT RADIX:SMALLINT NULLABLE:SMALLINT REMARKS ";
  private static final String ROW_ID =
      "SCOPE:SMALLINT COLUMN_NAME DATA_TYPE:INTEGER TYPE_NAME COLUMN_SIZE:INTEGER "
          + "BUFFER_LENGTH:INTEGER DECIMAL_DIGITS:SMALLINT PSEUDO_COLUMN:SMALLINT";
  private static final String FOREIGN_KEY =
      "PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM "
          + "FKTABLE_NAME FKCOLUMN_NAME KEY_SEQ:SMALLINT UPDATE_RULE:SMALLINT "
          + "DELETE_RULE:SMALLINT FK_NAME PK_NAME DEFERRABILITY:SMALLINT";

  private static final Map<String, String> BY_METHOD =
      Map.ofEntries(
          entry("getCatalogs", "TABLE_CAT"),
          entry("getSchemas", "TABLE_SCHEM TABLE_CATALOG"),
          entry("getTableTypes", "TABLE_TYPE"),
          entry(
              "getTables",
              TABLE + "TABLE_TYPE REMARKS " + TYPE + "SELF_REFERENCING_COL_NAME REF_GENERATION"),
          entry(
              "getColumns",
              TABLE
                  + "COLUMN_NAME DATA_TYPE:INTEGER TYPE_NAME COLUMN_SIZE:INTEGER "
                  + "BUFFER_LENGTH:INTEGER "
                  + DIGITS
                  + "NULLABLE:INTEGER REMARKS COLUMN_DEF "
                  + SQL_TYPE
                  + PLACE
                  + SCOPE
                  + " IS_AUTOINCREMENT IS_GENERATEDCOLUMN"),
          entry(
              "getTypeInfo",
              "TYPE_NAME DATA_TYPE:INTEGER PRECISION:INTEGER LITERAL_PREFIX LITERAL_SUFFIX "
                  + "CREATE_PARAMS NULLABLE:SMALLINT CASE_SENSITIVE:BOOLEAN SEARCHABLE:SMALLINT "
                  + "UNSIGNED_ATTRIBUTE:BOOLEAN FIXED_PREC_SCALE:BOOLEAN AUTO_INCREMENT:BOOLEAN "
                  + "LOCAL_TYPE_NAME MINIMUM_SCALE:SMALLINT MAXIMUM_SCALE:SMALLINT "
                  + SQL_TYPE
                  + "NUM_PREC_RADIX:INTEGER"),
          entry("getFunctions", FUNCTION + "REMARKS FUNCTION_TYPE:SMALLINT SPECIFIC_NAME"),
          entry("getFunctionColumns", FUNCTION + ARGUMENT + PLACE + "SPECIFIC_NAME"),
          entry(
              "getProcedures",
              PROCEDURE
                  + "RESERVED1 RESERVED2 RESERVED3 "
                  + "REMARKS PROCEDURE_TYPE:SMALLINT SPECIFIC_NAME"),
          entry(
              "getProcedureColumns",
              PROCEDURE + ARGUMENT + "COLUMN_DEF " + SQL_TYPE + PLACE + "SPECIFIC_NAME"),
          entry("getColumnPrivileges", TABLE + "COLUMN_NAME " + GRANT),
          entry("getTablePrivileges", TABLE + GRANT),
          entry("getBestRowIdentifier", ROW_ID),
          entry("getVersionColumns", ROW_ID),
          entry("getPrimaryKeys", TABLE + "COLUMN_NAME KEY_SEQ:SMALLINT PK_NAME"),
          entry("getImportedKeys", FOREIGN_KEY),
          entry("getExportedKeys", FOREIGN_KEY),
          entry("getCrossReference", FOREIGN_KEY),
          entry(
              "getIndexInfo",
              TABLE
                  + "NON_UNIQUE:BOOLEAN INDEX_QUALIFIER INDEX_NAME TYPE:SMALLINT "
                  + "ORDINAL_POSITION:SMALLINT COLUMN_NAME ASC_OR_DESC CARDINALITY:BIGINT "
                  + "PAGES:BIGINT FILTER_CONDITION"),
          entry("getUDTs", TYPE + "CLASS_NAME DATA_TYPE:INTEGER REMARKS BASE_TYPE:SMALLINT"),
          entry("getSuperTypes", TYPE + "SUPERTYPE_CAT SUPERTYPE_SCHEM SUPERTYPE_NAME"),
          entry("getSuperTables", TABLE + "SUPERTABLE_NAME"),
          entry(
              "getAttributes",
              TYPE
                  + "ATTR_NAME DATA_TYPE:INTEGER ATTR_TYPE_NAME ATTR_SIZE:INTEGER "
                  + DIGITS
                  + "NULLABLE:INTEGER REMARKS ATTR_DEF "
                  + SQL_TYPE
                  + PLACE
                  + SCOPE),
          entry("getClientInfoProperties", "NAME MAX_LEN:INTEGER DEFAULT_VALUE DESCRIPTION"),
          entry(
              "getPseudoColumns",
              TABLE
                  + "COLUMN_NAME DATA_TYPE:INTEGER COLUMN_SIZE:INTEGER "
                  + DIGITS
                  + "COLUMN_USAGE REMARKS CHAR_OCTET_LENGTH:INTEGER IS_NULLABLE"),
          entry("getGeneratedKeys", "GENERATED_KEY:BIGINT"),
          entry("getSQLKeywords", "WORD"),
          entry("getNumericFunctions", "WORD"),
          entry("getStringFunctions", "WORD"),
          entry("getSystemFunctions", "WORD"),
          entry("getTimeDateFunctions", "WORD"));

  private Layouts() {}

  static List<ResultColumn> of(String method) {
    String layout = BY_METHOD.get(method);
    if (layout == null) {
      throw ErrorCode.UNSUPPORTED.error("This server has no listing '%s'.", method);
    }
    return Arrays.stream(layout.split(" ", -1)).map(Layouts::column).toList();
  }

  private static ResultColumn column(String text) {
    String[] parts = text.split(":", -1);
    DataType type = parts.length == 1 ? DataType.VARCHAR : DataType.of(Kind.valueOf(parts[1]));
    return ResultColumn.computed(parts[0], type);
  }
}
