CREATE TABLE customers (login varchar(40) PRIMARY KEY, name text, tier text, card_number text);
INSERT INTO customers VALUES
  ('ada', 'Ada Byron', 'gold', '4000-0001'),
  ('bob', 'Bob Kahn', 'basic', '4000-0002'),
  ('eve', 'Eve Curie', 'gold', '4000-0003');
