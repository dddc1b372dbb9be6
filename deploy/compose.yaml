# Two nodes behind nginx: PUBLIC_URL=http://games.example.org POSTGRES_PASSWORD=… docker compose up
# The nodes share nginx's network, so nginx.conf serves unchanged, and only nginx can be reached.

x-node: &node
  build: { context: .., dockerfile: deploy/Dockerfile }
  network_mode: service:nginx
  restart: unless-stopped
  healthcheck: { disable: true }
  depends_on:
    database: { condition: service_healthy }
  environment:
    MANORS_DB: postgresql://manors:${POSTGRES_PASSWORD:?}@database/manors

services:
  database:
    image: postgres:15
    restart: unless-stopped
    environment: { POSTGRES_USER: manors, POSTGRES_PASSWORD: "${POSTGRES_PASSWORD:?}" }
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck: { test: [CMD, pg_isready, -h, 127.0.0.1, -U, manors], interval: 2s, retries: 30 }
  nginx:
    image: nginx:stable
    restart: unless-stopped
    ports: ["80:80"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
  first:
    <<: *node
    command: [serve, --no-browser, --port, "8751", --public-url, "${PUBLIC_URL:?}"]
  second:
    <<: *node
    command: [serve, --no-browser, --port, "8752", --public-url, "${PUBLIC_URL:?}"]

volumes:
  database:
