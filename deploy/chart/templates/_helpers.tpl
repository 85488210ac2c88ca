{{- define "tieout.labels" -}}
app.kubernetes.io/name: tieout
app.kubernetes.io/instance: {{ .Release.Name }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* Takes `root` and `name`. */}}
{{- define "tieout.selector" -}}
app.kubernetes.io/name: tieout
app.kubernetes.io/instance: {{ .root.Release.Name }}
app.kubernetes.io/component: {{ .name }}
{{- end }}

{{- define "tieout.cluster" -}}
{{ .Values.database.cluster.name | default (printf "%s-db" .Release.Name) }}
{{- end }}

{{/* A reference to the URL. KEDA is in another namespace, so it needs the full host name. */}}
{{- define "tieout.databaseUrl" -}}
{{- $generated := dict "name" (printf "%s-app" (include "tieout.cluster" .)) "key" "fqdn-uri" }}
{{- .Values.database.url | default $generated | toYaml }}
{{- end }}

{{/*
Every pool by name, with the defaults filled in. An inference pool has `types`, and the CPU pool
has `exceptTypes`, so that each type is served, even one that this chart has never heard of.
*/}}
{{- define "tieout.pools" -}}
{{- $workers := .Values.workers }}
{{- $pools := dict }}
{{- $taken := list }}
{{- range $name, $own := $workers.inference }}
  {{- $pool := mergeOverwrite (deepCopy $workers.defaults) (deepCopy $own) }}
  {{- $_ := set $pool "types" ($own.types | default $workers.inferenceTypes) }}
  {{- $_ := set $pools $name $pool }}
  {{- $taken = concat $taken $pool.types }}
{{- end }}
{{- $cpu := mergeOverwrite (deepCopy $workers.defaults) (deepCopy $workers.cpu) }}
{{- $_ := set $cpu "exceptTypes" ($taken | uniq | sortAlpha) }}
{{- set $pools "cpu" $cpu | toYaml }}
{{- end }}
