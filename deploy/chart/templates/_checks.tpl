{{/* What the schema cannot say, or could say only by quoting a secret. */}}
{{- define "fleetform.check" -}}
{{- $config := .Values.config -}}

{{- if and (gt (int .Values.replicas) 1) (not $config.database) -}}
  {{- fail "Several replicas need PostgreSQL: with SQLite each would have its own history, changes and sign-ins. Set config.database to ${DATABASE_URL} and put the address in your Secret, or set replicas to 1." -}}
{{- end -}}

{{- if regexMatch "[:@][^/]*$" .Values.image.repository -}}
  {{- fail "image.repository ends in a tag or a digest. Put it in image.tag or image.digest." -}}
{{- end -}}

{{- if and (eq $config.auth.mode "oidc") (not $config.auth.oidc) -}}
  {{- fail "The mode oidc needs config.auth.oidc: see docs/sign-in.md." -}}
{{- end -}}

{{- if not .Values.existingSecret -}}
  {{- $given := list -}}
  {{- range .Values.env -}}
    {{- $given = append $given (printf "${%s}" .name) -}}
  {{- end -}}
  {{- range regexFindAll "\\$\\{\\w+\\}" (toYaml $config | replace "$${" "") -1 -}}
    {{- if not (has . $given) -}}
      {{- fail (printf "Nothing fills %s. Name your Secret in existingSecret, or add the variable to env." .) -}}
    {{- end -}}
  {{- end -}}
{{- end -}}

{{- if and .Values.ingress.enabled (not (regexMatch "^https?://[^/$]+[^$]*$" ($config.publicUrl | default ""))) -}}
  {{- fail "The Ingress takes its host and path from config.publicUrl. Set that to an address such as https://fleets.example.com, with no variable in it." -}}
{{- end -}}

{{- range $config.connections -}}
  {{- if and (ne $.Values.cluster.access "none") (eq (toString .id) $.Values.cluster.id) -}}
    {{- fail (printf "config.connections has the id %q, which the chart gives to the gateway's own cluster. Change cluster.id, or set cluster.access to none." .id) -}}
  {{- end -}}
{{- end -}}

{{- $secrets := dict "database" $config.database "auth.secret" $config.auth.secret -}}
{{- $_ := set $secrets "auth.oidc.clientSecret" ($config.auth.oidc).clientSecret -}}
{{- $_ := set $secrets "catalog.hetznerToken" ($config.catalog).hetznerToken -}}
{{- range $at, $key := $config.auth.keys -}}
  {{- $_ := set $secrets (printf "auth.keys[%d].secret" $at) $key.secret -}}
{{- end -}}
{{- range $at, $host := $config.git -}}
  {{- $_ := set $secrets (printf "git[%d].token" $at) $host.token -}}
{{- end -}}
{{- range $at, $receiver := $config.notifications -}}
  {{- $_ := set $secrets (printf "notifications[%d].url" $at) $receiver.url -}}
  {{- $_ := set $secrets (printf "notifications[%d].secret" $at) $receiver.secret -}}
{{- end -}}
{{- range $at, $connection := $config.connections -}}
  {{- range $name, $value := $connection.credentials -}}
    {{- if not (hasSuffix "Id" $name) -}}
      {{- $_ := set $secrets (printf "connections[%d].credentials.%s" $at $name) $value -}}
    {{- end -}}
  {{- end -}}
{{- end -}}

{{- $faults := list -}}
{{- range $path, $value := $secrets -}}
  {{- if and $value (not (regexMatch "^\\$\\{\\w+\\}$" (toString $value))) -}}
    {{- $faults = append $faults (printf "config.%s" $path) -}}
  {{- end -}}
  {{- range $.Values.env -}}
    {{- if and .value (eq (printf "${%s}" .name) (toString $value)) -}}
      {{- $faults = append $faults (printf "the value of %s in env" .name) -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- with $faults -}}
  {{- fail (printf "The chart takes secrets only by reference. Write ${NAME} in config, and put NAME in your Secret, for: %s." (join ", " (uniq .))) -}}
{{- end -}}
{{- end -}}
