{{- with .Values.stages }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $.Release.Name }}-stages
  labels: {{- include "tieout.labels" $ | nindent 4 }}
data:
  stages.yaml: |
    {{- toYaml . | nindent 4 }}
{{- end }}
