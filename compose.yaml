# One server on PostgreSQL. Untested: see docs/guides/running-a-server.md.
services:
  limbica:
    build: .
    restart: unless-stopped
    depends_on:
      postgres:
        condition: service_healthy
    environment:
      LIMBICA_DATABASE_URL: postgresql://limbica@postgres/limbica
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
      LIMBICA_PUBLIC_URL: ${LIMBICA_PUBLIC_URL:-}
      LIMBICA_SECRET_KEY: ${LIMBICA_SECRET_KEY:?set it in .env}
      LIMBICA_ALLOWED_HOSTS: ${LIMBICA_ALLOWED_HOSTS:-}
    ports:
      - 127.0.0.1:8737:8737 # Loopback only. Other machines should come through a TLS proxy.
    volumes:
      - limbica:/data

  postgres:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    environment:
      POSTGRES_USER: limbica
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=limbica"]
      interval: 5s
      retries: 12
    volumes:
      - postgres:/var/lib/postgresql

volumes:
  limbica:
  postgres:
