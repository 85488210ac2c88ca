# Two GPU hosts, backups to S3 and scaling. `values.yaml` explains each key.
edgarIdentity: Example Research ops@example.com

image:
  repository: registry.example.com/tieout

env:
  LLM_ENABLED: true
  LLM_WORKER_ENABLED: true
  LLM_MODEL_ID: qwen3-coder:30b

stages:
  model_configs:
    l1_document_summary: {model: "qwen3-coder:30b"}
    l2_topic_diff_summary: {model: "qwen3-coder:30b"}
    l3_company_main_content: {model: "qwen3-coder:30b"}
    l4_company_intro_content: {model: "qwen3-coder:30b"}

database:
  backups:
    objectStore:
      destinationPath: s3://example-backups/tieout
      s3Credentials:
        accessKeyId: {name: tieout, key: s3-key-id}
        secretAccessKey: {name: tieout, key: s3-secret}
      wal: {compression: gzip}

web:
  ingress:
    host: research.example.com
    tlsSecret: research-tls

workers:
  inference:
    gpu-1:
      host: http://gpu-1.example.com:11434
      maxReplicas: 2
      secretEnv:
        ANTHROPIC_API_KEY: {name: tieout, key: anthropic-key}
    gpu-2:
      host: http://gpu-2.example.com:11434
      replicas: 0

keda:
  enabled: true
