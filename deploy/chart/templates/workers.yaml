{{- range $name, $pool := include "tieout.pools" . | fromYaml }}
  {{- $args := list "worker" "--slots" (toString $pool.slots) }}
  {{- with $pool.types }}
    {{- $args = concat $args (list "--type" (join "," .)) }}
  {{- end }}
  {{- with $pool.exceptTypes }}
    {{- $args = concat $args (list "--except-type" (join "," .)) }}
  {{- end }}
  {{- $env := dict }}
  {{- with $pool.host }}
    {{- $env = dict "OPENAI_API_HOST" . }}
  {{- end }}
---
{{- include "tieout.deployment" (dict
  "root" $ "name" (printf "worker-%s" $name) "values" $pool "port" 9100
  "args" $args "env" $env "isScaled" $.Values.keda.enabled) }}
{{- end }}
