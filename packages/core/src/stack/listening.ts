import type { Service } from './model';

/** From here on the kernel hands out ports at random, so one may never come back. */
export const FIRST_EPHEMERAL_PORT = 32_768;

/** The TCP ports on which the file says that a service listens. */
export function declaredPorts({ ports, expose }: Pick<Service, 'ports' | 'expose'>): number[] {
  const tcp = [...ports, ...expose].filter(({ protocol }) => protocol === 'tcp');
  return [...new Set(tcp.map((port) => port.container))];
}

const DATA_STORES = new Map([
  [1433, 'SQL Server'],
  [1521, 'Oracle'],
  [2181, 'ZooKeeper'],
  [2379, 'etcd'],
  [3306, 'MySQL'],
  [5432, 'PostgreSQL'],
  [5672, 'RabbitMQ'],
  [5984, 'CouchDB'],
  [6333, 'Qdrant'],
  [6379, 'Redis'],
  [6432, 'PgBouncer'],
  [7687, 'Neo4j'],
  [8529, 'ArangoDB'],
  [8983, 'Solr'],
  [9042, 'Cassandra'],
  [9092, 'Kafka'],
  [9200, 'Elasticsearch'],
  [9300, 'Elasticsearch'],
  [11211, 'Memcached'],
  [26257, 'CockroachDB'],
  [27017, 'MongoDB'],
  [28015, 'RethinkDB'],
]);

/** The data store that a container port is known for. Ports that web apps use too, such as 8123 and 9000, are not among them. */
export function dataStoreOf(port: number): string | undefined {
  return DATA_STORES.get(port);
}
