{{- if .Values.keda.enabled }}
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  name: {{ .Release.Name }}-database
  labels: {{- include "tieout.labels" . | nindent 4 }}
spec:
  secretTargetRef:
    - parameter: connection
      {{- include "tieout.databaseUrl" . | nindent 6 }}
{{- range $name, $pool := include "tieout.pools" . | fromYaml }}
{{- $deployment := printf "%s-worker-%s" $.Release.Name $name }}
{{- $most := max $pool.replicas $pool.maxReplicas }}
{{- if and (eq $name "cpu") (not $pool.replicas) }}
  {{- fail "With KEDA, workers.cpu.replicas must be at least 1: it takes a running worker to recover the jobs of a dead one." }}
{{- end }}
{{- if gt (len $deployment) 54 }}
  {{- fail (printf "KEDA takes names of at most 54 characters. Shorten the release's or the pool's in %s." $deployment) }}
{{- end }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: {{ $deployment }}
  labels: {{- include "tieout.labels" $ | nindent 4 }}
spec:
  scaleTargetRef: {name: {{ $deployment }}}
  minReplicaCount: {{ $pool.replicas }}
  maxReplicaCount: {{ $most }}
  pollingInterval: {{ $.Values.keda.pollingInterval }}
  cooldownPeriod: {{ $.Values.keda.cooldownPeriod }}
  triggers:
    - type: postgresql
      authenticationRef: {name: {{ $.Release.Name }}-database}
      metadata:
        targetQueryValue: {{ quote $pool.slots }}
        {{- $served := printf "type <> ALL('{%s}')" (join "," $pool.exceptTypes) }}
        {{- with $pool.types }}
          {{- $served = printf "type = ANY('{%s}')" (join "," .) }}
        {{- end }}
        {{- /* Running jobs count, or a busy pool would be scaled away. The limit keeps it quick. */}}
        query: |
          SELECT count(*) FROM (
            SELECT FROM jobs WHERE {{ $served }} AND status = 'in_progress'
            UNION ALL
            SELECT FROM jobs WHERE {{ $served }}
              AND status IN ('pending', 'backoff') AND scheduled_at <= now()
              AND type NOT IN (SELECT type FROM job_pauses WHERE until IS NULL OR until > now())
            LIMIT {{ mul $most $pool.slots 2 }}
          ) work
{{- end }}
{{- end }}
