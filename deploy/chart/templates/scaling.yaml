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
        query: | {{- include "tieout.workQuery" (dict "root" $ "pool" $pool "most" $most) | nindent 10 }}
{{- end }}
{{- end }}

{{- /*
Takes `root`, `pool` and `most`. Running jobs count, or a busy pool would be scaled away. Jobs that
no worker may claim do not. The limit keeps the count quick behind any backlog.
*/}}
{{- define "tieout.workQuery" }}
{{- $served := printf "type <> ALL('{%s}')" (join "," .pool.exceptTypes) }}
{{- with .pool.types }}
  {{- $served = printf "type = ANY('{%s}')" (join "," .) }}
{{- end }}
{{- $env := mergeOverwrite (deepCopy .root.Values.env) (.pool.env | default dict) -}}
SELECT count(*) FROM (
  SELECT FROM jobs WHERE {{ $served }} AND status = 'in_progress'
  UNION ALL
  SELECT FROM jobs WHERE {{ $served }}
    AND status IN ('pending', 'backoff') AND scheduled_at <= now()
    AND type NOT IN (SELECT type FROM job_pauses WHERE until IS NULL OR until > now())
    AND (type <> 'advisory_note' OR (
      SELECT coalesce(bool_or(enabled), {{ include "tieout.isOn" $env.LLM_ENABLED }})
        AND coalesce(bool_or(worker_enabled), {{ include "tieout.isOn" $env.LLM_WORKER_ENABLED }})
      FROM llm_advisory.runtime_config
    ))
  LIMIT {{ mul .most .pool.slots 2 }}
) work
{{- end }}

{{- define "tieout.isOn" }}
{{- has (toString . | lower) (list "1" "on" "t" "true" "y" "yes") }}
{{- end }}
