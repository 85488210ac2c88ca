{{- range $name := list "scheduler" "orchestrator" }}
---
{{- include "tieout.deployment" (dict
  "root" $ "name" $name "values" (get $.Values $name) "port" 9100 "args" (list $name)) }}
{{- end }}
