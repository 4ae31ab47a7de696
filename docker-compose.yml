# A PostgreSQL server for kbp, on loopback only. See docs/database.md.
services:
  postgres:
    image: postgres:18
    environment:
      POSTGRES_USER: kbp
      POSTGRES_DB: kbp
      POSTGRES_PASSWORD: ${KBP_POSTGRES_PASSWORD:?choose a password and set KBP_POSTGRES_PASSWORD}
    ports:
      - "127.0.0.1:${KBP_POSTGRES_PORT:-5432}:5432"
    shm_size: 256mb
    volumes:
      - data:/var/lib/postgresql
    healthcheck:
      # Over TCP, because the server that sets up a new volume answers on its socket before it is ready.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=kbp", "--dbname=kbp"]
      interval: 2s
      timeout: 5s
      retries: 30

volumes:
  data:
