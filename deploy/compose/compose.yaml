# Tieout on one machine. Copy `.env.example` to `.env`, fill it in, and run:
#   docker compose up --build --detach --wait
name: tieout

x-environment: &environment
  TIEOUT_DATABASE_URL: postgresql://tieout@postgres/tieout
  # Apart from the URL, so that any character may be in it.
  PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
  TIEOUT_EDGAR_IDENTITY: ${TIEOUT_EDGAR_IDENTITY:?set it in .env to a name and an e-mail address}
  TIEOUT_MODEL_CONFIGS: /etc/tieout/stages.yaml
  # With a host, notes go to it too, and not to an Ollama inside the worker's container.
  LLM_PROVIDER: ${LLM_PROVIDER:-${OPENAI_API_HOST:+openai}}
  # A name with no value is passed on from `.env`.
  TIEOUT_EMBEDDINGS:
  TIEOUT_LOG_LEVEL:
  LLM_ENABLED:
  LLM_WORKER_ENABLED:
  LLM_MODEL_ID:
  LLM_TRIGGER_MODE:

x-probed-environment: &probed-environment
  <<: *environment
  TIEOUT_PROBE_ADDRESS: 0.0.0.0:9100

x-container: &container
  image: tieout:local
  pull_policy: never
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  tmpfs: [/tmp]
  volumes:
    - home:/var/lib/tieout
    - cache:/var/cache/tieout
    - ./stages.yaml:/etc/tieout/stages.yaml:ro

x-healthcheck: &healthcheck
  test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:9100/health')"]
  interval: 15s
  timeout: 10s
  start_period: 60s

x-process: &process
  <<: *container
  environment: *probed-environment
  restart: unless-stopped
  # A stopping worker gives its jobs 20 seconds, and then needs a few to hand them back.
  stop_grace_period: 45s
  healthcheck: *healthcheck
  depends_on:
    migrate: {condition: service_completed_successfully}

services:
  postgres:
    image: pgvector/pgvector:pg18
    command: [postgres, --max_connections=200, --jit=off]
    environment:
      POSTGRES_USER: tieout
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
      POSTGRES_INITDB_ARGS: --locale-provider=builtin --builtin-locale=C.UTF-8
    shm_size: 1gb
    volumes: [database:/var/lib/postgresql]
    restart: unless-stopped
    stop_grace_period: 60s
    healthcheck:
      # Over TCP, because the server that sets up a new database listens on its socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=tieout]
      interval: 5s
      start_period: 60s

  migrate:
    <<: *container
    build: ../..
    pull_policy: build
    command: [db, upgrade]
    environment: *environment
    depends_on:
      postgres: {condition: service_healthy}

  scheduler:
    <<: *process
    command: [scheduler]

  orchestrator:
    <<: *process
    command: [orchestrator]
    environment:
      <<: *probed-environment
      TIEOUT_KAFKA_BROKERS:

  web:
    <<: *process
    command: [serve, --host, 0.0.0.0, --port, "8000"]
    environment:
      <<: *environment
      TIEOUT_ALLOWED_HOSTS: ${TIEOUT_ALLOWED_HOSTS:-localhost}
      TIEOUT_ADMIN_TOKEN:
    ports: ["${SITE_ADDRESS:-127.0.0.1:8000}:8000"]
    healthcheck:
      <<: *healthcheck
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/health')"]

  worker-cpu:
    <<: *process
    command:
      - worker
      - --except-type
      # `reconcile` calls no model, but only a worker that has one can tell that it has changed.
      - &inference-types advisory_note,answer,content_generation,diff_summary,reconcile
    environment:
      <<: *probed-environment
      TIEOUT_DISCORD_WEBHOOK_URL:
      TIEOUT_GITHUB_REPOSITORY:
      TIEOUT_GITHUB_TOKEN:

  # For a second host, see `compose.second-host.yaml`.
  worker-inference:
    <<: *process
    command: [worker, --slots, "2", --type, *inference-types]
    environment:
      <<: *probed-environment
      OPENAI_API_HOST:
      OPENAI_API_KEY:
      ANTHROPIC_API_KEY:
      # As set. When set but empty, as `.env.example` leaves it, a key turns it on.
      TIEOUT_OVERFLOW: ${TIEOUT_OVERFLOW:-${TIEOUT_OVERFLOW+${ANTHROPIC_API_KEY:+anthropic}}}
    extra_hosts: [host.docker.internal:host-gateway]

  ollama:
    profiles: [ollama]
    image: ollama/ollama:0.31.2
    environment:
      OLLAMA_NO_CLOUD: "1"
    volumes: [models:/root/.ollama]
    restart: unless-stopped
    healthcheck:
      test: [CMD, ollama, list]
      interval: 15s

  redpanda:
    profiles: [redpanda]
    image: docker.redpanda.com/redpandadata/redpanda:v25.3.9
    command:
      - redpanda
      - start
      - --mode=dev-container
      - --smp=1
      - --kafka-addr=compose://0.0.0.0:9092,machine://0.0.0.0:19092
      - --advertise-kafka-addr=compose://redpanda:9092,machine://127.0.0.1:19092
    ports: ["127.0.0.1:19092:19092"]
    volumes: [messages:/var/lib/redpanda/data]
    restart: unless-stopped
    healthcheck:
      test: [CMD, rpk, cluster, info]
      interval: 15s

volumes:
  cache:
  database:
  home:
  messages:
  models:
