# What all four services share. Each names itself and its default ports in its own application.yaml.
spring:
  main.banner-mode: "off"
  threads.virtual.enabled: true
  lifecycle.timeout-per-shutdown-phase: 15s
  web.resources.add-mappings: false
  netty.leak-detection: disabled
server:
  address: ${roost.bind:127.0.0.1}
management:
  server.address: ${roost.bind:127.0.0.1}
  endpoints.web:
    base-path: /
    discovery.enabled: false
    exposure.include: health,prometheus
    path-mapping.prometheus: metrics
  # Probes speak of this process alone: restarting it does not mend what it calls.
  health.defaults.enabled: false
  endpoint.health:
    probes.enabled: true
    group:
      liveness:
        include: livenessState
        additional-path: management:/livez
      readiness:
        include: readinessState
        additional-path: management:/readyz
  observations.enable.http: false
logging:
  pattern.correlation: "%X{X-Request-Id:-} "
  level:
    # Failed cache fills are reported by the requests that wanted them.
    com.github.benmanes.caffeine: error
