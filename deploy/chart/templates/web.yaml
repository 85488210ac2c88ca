{{- $web := .Values.web }}
{{- $service := printf "%s-web" .Release.Name }}
{{- $local := printf "%s.%s" $service .Release.Namespace }}
{{- $hosts := list $service $local (printf "%s.svc" $local) (printf "%s.svc.cluster.local" $local) }}
{{- $hosts = append (concat $hosts $web.allowedHosts) $web.ingress.host | compact }}
{{- $env := dict "TIEOUT_ALLOWED_HOSTS" (join "," $hosts) }}
{{- if $web.ingress.host }}
  {{- /* The site learns from the Ingress that a visit is over TLS, and marks its cookie Secure. */}}
  {{- $_ := set $env "FORWARDED_ALLOW_IPS" "*" }}
{{- end }}
{{- include "tieout.deployment" (dict
  "root" . "name" "web" "values" $web "port" 8000
  "args" (list "serve" "--host" "0.0.0.0" "--port" "8000")
  "env" $env "secretEnv" (dict "TIEOUT_ADMIN_TOKEN" $web.adminToken)) }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $service }}
  labels: {{- include "tieout.labels" . | nindent 4 }}
spec:
  selector: {{- include "tieout.selector" (dict "root" . "name" "web") | nindent 4 }}
  ports:
    - {name: http, port: 80, targetPort: http}
{{- with $web.ingress }}
{{- if .host }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ $service }}
  labels: {{- include "tieout.labels" $ | nindent 4 }}
  annotations: {{- toYaml .annotations | nindent 4 }}
spec:
  {{- with .className }}
  ingressClassName: {{ . }}
  {{- end }}
  {{- if .tlsSecret }}
  tls:
    - {hosts: [{{ .host | quote }}], secretName: {{ .tlsSecret }}}
  {{- end }}
  rules:
    - host: {{ .host | quote }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: {{ $service }}, port: {name: http}}
{{- end }}
{{- end }}
