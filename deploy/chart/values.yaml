# Secrets are never values here. A reference to one is {name: SECRET, key: KEY}.

# Required. The name and e-mail address that the SEC asks of each client.
edgarIdentity: ""

image:
  # A released chart names its own image. From a checkout, name the one that you built.
  repository: ""
  # By default the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# Settings for every process, such as `LLM_ENABLED: true`.
env: {}

# The YAML of stages, in so far as it differs from the packaged one.
stages: {}

database:
  # A reference to the URL of an outside PostgreSQL with pgvector. With it, no cluster is made.
  url: {}
  # Needs the CloudNativePG operator.
  cluster:
    # By default RELEASE-db.
    name: ""
    instances: 2
    # The `standard` images have pgvector, and the `minimal` ones do not.
    imageName: ghcr.io/cloudnative-pg/postgresql:18-standard-trixie
    storage:
      size: 100Gi
    resources:
      requests: {cpu: "1", memory: 4Gi}
      limits: {memory: 4Gi}
    parameters:
      # Each pod opens up to TIEOUT_POOL_SIZE (12) connections, and one to listen on.
      max_connections: 300
      shared_buffers: 1GB
      jit: "off"
  # Needs CloudNativePG's Barman Cloud plugin.
  backups:
    # The `configuration` of an ObjectStore: destinationPath, s3Credentials and so on.
    # While it is empty, nothing is backed up.
    objectStore: {}
    # Six fields, seconds first.
    schedule: "0 0 3 * * *"
    retention: 30d
    # Makes a new cluster from an earlier one's backups: {cluster: NAME, targetTime: RFC3339}.
    recoverFrom: {}

# Each process below also takes `env`, `secretEnv` (a variable's name to a reference),
# `podAnnotations`, `nodeSelector`, `tolerations` and `affinity`.

web:
  replicas: 2
  # At least 16 characters. Make the Secret before you install.
  adminToken: {name: tieout, key: admin-token}
  # Names that the site answers to, besides its Service's and its Ingress's.
  allowedHosts: []
  # Anyone who can reach the site can read it. The token guards only changes.
  ingress:
    host: ""
    className: ""
    tlsSecret: ""
    annotations: {}
  resources:
    requests: {cpu: 200m, memory: 512Mi}
    limits: {memory: 2Gi}

scheduler:
  replicas: 1
  resources:
    requests: {cpu: 50m, memory: 256Mi}
    limits: {memory: 1Gi}

orchestrator:
  replicas: 1
  resources:
    requests: {cpu: 50m, memory: 256Mi}
    limits: {memory: 1Gi}

workers:
  # What each pool has unless it says otherwise.
  defaults:
    # With KEDA, the fewest.
    replicas: 1
    # With KEDA, the most. For an inference pool, times `slots`, no more than the host runs at once.
    maxReplicas: 1
    slots: 2
    resources:
      requests: {cpu: 500m, memory: 1Gi}
      limits: {memory: 3Gi}
  # Serves each type of job that no inference pool serves.
  cpu:
    replicas: 2
    maxReplicas: 8
  # One pool for each inference host, by name. With none, the quoting writer writes.
  #   gpu-1: {host: "http://gpu-1.example.com:11434"}
  inference: {}
  # What an inference pool serves, unless it has `types`. `reconcile` calls no model, but only a
  # worker that has one can tell that a prompt or model has changed.
  inferenceTypes: [advisory_note, answer, content_generation, diff_summary, reconcile]

# Scales each pool on its due and running jobs. Needs KEDA.
keda:
  enabled: false
  pollingInterval: 15
  cooldownPeriod: 300

# A stopping worker gives its jobs 20 seconds, and then needs a few to hand them back.
terminationGracePeriodSeconds: 45
