{{/*
One process. Takes `root`, `name`, `values` (the process's own), `args`, the `port` of its probes,
and optionally `env` and `secretEnv` (which its values may override) and `isScaled`.
*/}}
{{- define "tieout.deployment" -}}
{{- $all := .root.Values }}
{{- $own := .values }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .root.Release.Name }}-{{ .name }}
  labels: {{- include "tieout.labels" .root | nindent 4 }}
spec:
  {{- if not .isScaled }}
  replicas: {{ $own.replicas }}
  {{- end }}
  selector:
    matchLabels: {{- include "tieout.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "tieout.selector" . | nindent 8 }}
      annotations:
        {{- $annotations := dict
          "checksum/stages" (toYaml $all.stages | sha256sum)
          "prometheus.io/scrape" "true"
          "prometheus.io/port" (toString .port) }}
        {{- mergeOverwrite $annotations ($own.podAnnotations | default dict) | toYaml | nindent 8 }}
    spec:
      automountServiceAccountToken: false
      # A release named tieout would else fill the environment with TIEOUT_* variables.
      enableServiceLinks: false
      terminationGracePeriodSeconds: {{ $all.terminationGracePeriodSeconds }}
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      {{- range $field, $value := pick $own "nodeSelector" "tolerations" "affinity" }}
      {{ $field }}: {{- toYaml $value | nindent 8 }}
      {{- end }}
      {{- with $all.image.pullSecrets }}
      imagePullSecrets: {{- toYaml . | nindent 8 }}
      {{- end }}
      # Not a hook, which would run before the chart's own database exists. Pods take turns on a
      # lock in the database, and no probe cuts an init container short.
      initContainers:
        - name: migrate
          args: [db, upgrade]
          {{- include "tieout.container" . | nindent 10 }}
      containers:
        - name: tieout
          args: {{ toJson .args }}
          {{- include "tieout.container" . | nindent 10 }}
          ports:
            - {name: http, containerPort: {{ .port }}}
          startupProbe:
            httpGet: {path: /health/live, port: http}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /health/live, port: http}
            periodSeconds: 20
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /health, port: http}
            periodSeconds: 10
            timeoutSeconds: 10
          {{- if eq .name "web" }}
          lifecycle:
            # The Service goes on sending requests for a moment after a pod is told to stop.
            preStop: {sleep: {seconds: 5}}
          {{- end }}
      volumes:
        - {name: home, emptyDir: {}}
        - {name: cache, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
        {{- if $all.stages }}
        - {name: stages, configMap: {name: {{ .root.Release.Name }}-stages}}
        {{- end }}
{{- end }}

{{- define "tieout.container" -}}
{{- $all := .root.Values -}}
image: {{ printf "%s:%s" $all.image.repository ($all.image.tag | default .root.Chart.AppVersion) | quote }}
imagePullPolicy: {{ $all.image.pullPolicy }}
env: {{- include "tieout.env" . | nindent 2 }}
resources: {{- toYaml .values.resources | nindent 2 }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
volumeMounts:
  - {name: home, mountPath: /var/lib/tieout}
  - {name: cache, mountPath: /var/cache/tieout}
  - {name: tmp, mountPath: /tmp}
  {{- if $all.stages }}
  - {name: stages, mountPath: /etc/tieout, readOnly: true}
  {{- end }}
{{- end }}

{{- define "tieout.env" -}}
{{- $all := .root.Values }}
{{- $plain := dict "TIEOUT_EDGAR_IDENTITY" $all.edgarIdentity }}
{{- if ne .name "web" }}
  {{- $_ := set $plain "TIEOUT_PROBE_ADDRESS" (printf "0.0.0.0:%v" .port) }}
{{- end }}
{{- if $all.workers.inference }}
  {{- /* Notes then go to each pool's own host, and not to an Ollama inside its pods. */}}
  {{- $_ := set $plain "LLM_PROVIDER" "openai" }}
{{- end }}
{{- if $all.stages }}
  {{- $_ := set $plain "TIEOUT_MODEL_CONFIGS" "/etc/tieout/stages.yaml" }}
{{- end }}
{{- $secret := dict "TIEOUT_DATABASE_URL" (include "tieout.databaseUrl" .root | fromYaml) }}
{{- $secret = mergeOverwrite $secret (.secretEnv | default dict) (.values.secretEnv | default dict) }}
{{- if hasKey $secret "ANTHROPIC_API_KEY" }}
  {{- /* A key that is given to Tieout's own pods is meant for it. `env` can still say off. */}}
  {{- $_ := set $plain "TIEOUT_OVERFLOW" "anthropic" }}
{{- end }}
{{- $variables := dict }}
{{- range $name, $value := mergeOverwrite $plain $all.env (.env | default dict) (.values.env | default dict) }}
  {{- /* toString would write a million as 1e+06. */}}
  {{- $text := kindIs "string" $value | ternary $value (toJson $value) }}
  {{- $_ := set $variables $name (dict "name" $name "value" $text) }}
{{- end }}
{{- range $name, $reference := $secret }}
  {{- $_ := set $variables $name (dict "name" $name "valueFrom" (dict "secretKeyRef" $reference)) }}
{{- end }}
{{- $sorted := list }}
{{- range $variables }}
  {{- $sorted = append $sorted . }}
{{- end }}
{{- toYaml $sorted }}
{{- end }}
