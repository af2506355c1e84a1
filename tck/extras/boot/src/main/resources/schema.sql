CREATE TABLE products (id INT PRIMARY KEY, name VARCHAR(40), cents INT);
INSERT INTO products SELECT x, 'product ' || x, 100 * x FROM SYSTEM_RANGE(1, 50);
CREATE TABLE orders (id BIGINT AUTO_INCREMENT PRIMARY KEY, tenant VARCHAR(40), cents INT);
CREATE ALIAS pause FOR 'java.lang.Thread.sleep(long)';
