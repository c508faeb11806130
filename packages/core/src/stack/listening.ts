import type { Service } from './model';

/** The TCP ports on which the file says that a service listens. */
export function declaredPorts({ ports, expose }: Pick<Service, 'ports' | 'expose'>): number[] {
  const tcp = [...ports, ...expose].filter(({ protocol }) => protocol === 'tcp');
  return [...new Set(tcp.map((port) => port.container))];
}

/**
 * The declared ports whose silence fails an update. `served` are those on which the version before it listened. A port
 * that never listened is no loss: files declare ports for debuggers, and for workers that share a server's settings.
 */
export function owedPorts(declared: number[], served: number[], listening: number[]): number[] {
  const kept = declared.filter((port) => served.includes(port));
  if (kept.length > 0) return kept.filter((port) => !listening.includes(port));
  // Every port has a new number, so any one of them will do.
  return served.length > 0 && !declared.some((port) => listening.includes(port)) ? declared : [];
}

/** The ports on which a service is known to have listened: a stored revision's own, and otherwise the live release's. */
export function servedPorts(
  revision: { listens?: number[] },
  { recorded, previous }: { recorded: boolean; previous?: { listens?: number[] } },
): number[] {
  return (recorded ? revision : previous)?.listens ?? [];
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
