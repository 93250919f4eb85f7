spring:
  application.name: fanout-service
  config.import: classpath:roost-servlet.yaml
server.port: ${roost.port:8081}
management.server.port: ${roost.management-port:9081}
logging.level:
  # It would print the JDBC URL, which may hold a password.
  org.flywaydb.core.FlywayExecutor: warn
