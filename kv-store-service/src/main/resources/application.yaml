spring:
  application.name: kv-store-service
  config.import: classpath:roost-servlet.yaml
server.port: ${roost.port:8083}
management.server.port: ${roost.management-port:9083}
logging.level:
  # The driver repeats itself at every try to connect. The service reports each outage once, with its cause.
  com.datastax.oss.driver: warn
  com.datastax.oss.driver.internal.core.control.ControlConnection: error
  # This one takes a contact point that is down for one in another data centre.
  com.datastax.oss.driver.internal.core.loadbalancing.helper: error
  # A session's threads end at once, so that reconnecting is quick, and its last callback may find them gone.
  io.netty.util.concurrent.DefaultPromise.rejectedExecution: "off"
