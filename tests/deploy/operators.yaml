# The fields of other projects' resources that the chart and its example use, with their types, as
# those projects' API definitions and manuals give them. Before the chart uses another field, find
# it there and add it here. `[x]` is a list of x, and `{"*": x}` a map of x.
postgresql.cnpg.io/v1/Cluster:
  instances: integer
  imageName: string
  storage: {size: string, storageClass: string}
  resources: {requests: {"*": string}, limits: {"*": string}}
  postgresql: {parameters: {"*": string}}
  bootstrap:
    initdb: {database: string, owner: string, postInitApplicationSQL: [string]}
    recovery: {source: string, database: string, owner: string, recoveryTarget: {targetTime: string}}
  externalClusters:
    - {name: string, plugin: {name: string, parameters: {"*": string}}}
  plugins:
    - {name: string, isWALArchiver: boolean, parameters: {"*": string}}

postgresql.cnpg.io/v1/ScheduledBackup:
  cluster: {name: string}
  schedule: string
  immediate: boolean
  method: string
  pluginConfiguration: {name: string}

barmancloud.cnpg.io/v1/ObjectStore:
  retentionPolicy: string
  configuration:
    destinationPath: string
    s3Credentials:
      accessKeyId: {name: string, key: string}
      secretAccessKey: {name: string, key: string}
    wal: {compression: string}

keda.sh/v1alpha1/ScaledObject:
  scaleTargetRef: {name: string}
  minReplicaCount: integer
  maxReplicaCount: integer
  pollingInterval: integer
  cooldownPeriod: integer
  triggers:
    - {type: string, authenticationRef: {name: string}, metadata: {"*": string}}

keda.sh/v1alpha1/TriggerAuthentication:
  secretTargetRef:
    - {parameter: string, name: string, key: string}
