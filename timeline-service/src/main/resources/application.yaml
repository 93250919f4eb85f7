spring:
  application.name: timeline-service
  config.import: classpath:roost-base.yaml
  main.web-application-type: reactive
  reactor.netty.shutdown-quiet-period: 0s
server:
  port: ${roost.port:8082}
  forward-headers-strategy: none
  netty:
    # The gateway lets in 80 KB of request line and 16 KB of headers, and adds a few of its own.
    max-initial-line-length: 81KB
    # This also ends a request whose head is slow to arrive. The gateway drops idle connections sooner.
    idle-timeout: 10s
  max-http-request-header-size: 17KB
management.server.port: ${roost.management-port:9082}
logging.level:
  # Below this level it quotes a request that it cannot parse, which may hold the internal token.
  reactor.netty.http.server.HttpServerOperations: error
