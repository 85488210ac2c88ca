{{- if not .Values.database.url }}
{{- $name := include "tieout.cluster" . }}
{{- $cluster := .Values.database.cluster }}
{{- $backups := .Values.database.backups }}
{{- $earlier := $backups.recoverFrom }}
{{- $objectStore := printf "%s-backups" .Release.Name }}
{{- $plugin := "barman-cloud.cloudnative-pg.io" }}
{{- if and $earlier (not $backups.objectStore) }}
  {{- fail "database.backups.recoverFrom needs database.backups.objectStore, where the backups are." }}
{{- end }}
{{- if and $earlier (eq $earlier.cluster $name) }}
  {{- fail "A recovered cluster needs a name of its own. Set database.cluster.name to a new one." }}
{{- end }}
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  name: {{ $name }}
  labels: {{- include "tieout.labels" . | nindent 4 }}
  annotations:
    # Deleting a cluster deletes its volumes, so `helm uninstall` leaves it.
    helm.sh/resource-policy: keep
spec:
  {{- pick $cluster "instances" "imageName" "storage" "resources" | toYaml | nindent 2 }}
  postgresql:
    parameters:
      {{- range $parameter, $value := $cluster.parameters }}
      {{ $parameter }}: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }}
      {{- end }}
  bootstrap:
    {{- if $earlier }}
    recovery:
      source: {{ $earlier.cluster }}
      database: tieout
      owner: tieout
      {{- with $earlier.targetTime }}
      recoveryTarget: {targetTime: {{ quote . }}}
      {{- end }}
    {{- else }}
    initdb:
      database: tieout
      owner: tieout
      # Only a superuser may do this, and Tieout does not connect as one.
      postInitApplicationSQL:
        - CREATE EXTENSION IF NOT EXISTS vector
    {{- end }}
  {{- with $earlier }}
  externalClusters:
    - name: {{ .cluster }}
      plugin:
        name: {{ $plugin }}
        parameters: {barmanObjectName: {{ $objectStore }}, serverName: {{ .cluster }}}
  {{- end }}
{{- if $backups.objectStore }}
  plugins:
    - name: {{ $plugin }}
      isWALArchiver: true
      parameters: {barmanObjectName: {{ $objectStore }}}
---
apiVersion: barmancloud.cnpg.io/v1
kind: ObjectStore
metadata:
  name: {{ $objectStore }}
  labels: {{- include "tieout.labels" . | nindent 4 }}
  annotations:
    # A cluster that outlives the release must go on archiving, or its log fills its volume.
    helm.sh/resource-policy: keep
spec:
  retentionPolicy: {{ $backups.retention }}
  configuration: {{- toYaml $backups.objectStore | nindent 4 }}
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata:
  name: {{ $name }}
  labels: {{- include "tieout.labels" . | nindent 4 }}
spec:
  cluster: {name: {{ $name }}}
  schedule: {{ quote $backups.schedule }}
  immediate: true
  method: plugin
  pluginConfiguration: {name: {{ $plugin }}}
{{- end }}
{{- end }}
