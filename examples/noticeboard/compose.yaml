x-app: &app
  build: api
  environment:
    PGHOST: db
    PGUSER: board
    PGPASSWORD: ${DB_PASSWORD:?}
    PGDATABASE: board

services:
  web:
    image: nginx:alpine
    ports: ["${PORT:-8080}:80"]
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
      - uploads:/srv/uploads:ro
    depends_on:
      api:
        condition: service_healthy

  api:
    <<: *app
    volumes:
      - uploads:/uploads
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:3000/health"]
      interval: 10s
    deploy:
      update_config:
        order: start-first
    depends_on:
      migrate:
        condition: service_completed_successfully

  worker:
    <<: *app
    command: [node, worker.js]
    volumes:
      - uploads:/uploads:ro
    depends_on:
      migrate:
        condition: service_completed_successfully

  migrate:
    <<: *app
    command: [node, migrate.js]
    depends_on:
      db:
        condition: service_healthy

  db:
    image: postgres:15
    environment:
      POSTGRES_USER: board
      POSTGRES_PASSWORD: ${DB_PASSWORD:?}
      # A folder within the volume, since the root of a cloud disk is not empty.
      PGDATA: /var/lib/postgresql/data/pgdata
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -U, board]
      interval: 10s

volumes:
  database:
  uploads:
    # Each upload is a new file, so the old and the new API can both write while one takes over from the other.
    x-pctl: { shared: true }
