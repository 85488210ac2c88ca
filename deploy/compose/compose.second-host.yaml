# A worker for a second inference host. Copy the service for each further one.
#   docker compose --file compose.yaml --file compose.second-host.yaml up --detach
services:
  worker-inference-2:
    extends: {file: compose.yaml, service: worker-inference}
    environment:
      OPENAI_API_HOST: ${OPENAI_API_HOST_2:?set it in .env}
      OPENAI_API_KEY: ${OPENAI_API_KEY_2:-}
