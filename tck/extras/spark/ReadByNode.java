import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.countDistinct;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.spark_partition_id;
import static org.apache.spark.sql.functions.sum;

import java.util.Properties;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Reads app.orders with a partition for each node. Arguments: a JDBC URL and a CSV file. */
public final class ReadByNode {
  private ReadByNode() {}

  public static void main(String[] arguments) {
    String url = arguments[0];
    SparkSession spark = SparkSession.builder().getOrCreate();
    Properties options = new Properties();
    options.put("driver", "io.rollcall.jdbc.RollcallDriver");
    options.put("preferTimestampNTZ", "true");

    String[] perNode =
        spark
            .read()
            .jdbc(url, "cluster.nodes", options)
            .where("node_service = 'shop' AND state IN ('up', 'lost')")
            .select("node_id")
            .as(Encoders.STRING())
            .collectAsList()
            .stream()
            .map(id -> "node_id = '" + id.replace("'", "''") + "'")
            .toArray(String[]::new);
    Dataset<Row> orders = spark.read().jdbc(url, "app.orders", perNode, options);
    print(
        "partition",
        orders
            .withColumn("part", spark_partition_id())
            .groupBy("part")
            .agg(countDistinct("node_id"), count("id"))
            .drop("part"));

    Dataset<Row> customers = spark.read().option("header", true).csv(arguments[1]);
    print(
        "country",
        orders
            .where("placed_at >= TIMESTAMP_NTZ '2024-03-10 02:30:00' AND id >= 100")
            .join(customers, "customer")
            .groupBy("country")
            .agg(sum("total"), max(col("placed_at")))
            .orderBy("country"));
    spark.stop();
  }

  private static void print(String label, Dataset<Row> rows) {
    rows.collectAsList().forEach(row -> System.out.println(label + " " + row.mkString(" ")));
  }
}
