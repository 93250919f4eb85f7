# What the services on Spring MVC share.
spring:
  config.import: classpath:roost-base.yaml
  mvc:
    formcontent.filter.enabled: false
    publish-request-handled-events: false
    servlet.load-on-startup: 1
  servlet.multipart.enabled: false
server:
  # The gateway lets in 80 KB of request line and 16 KB of headers, and adds a few of its own.
  max-http-request-header-size: 97KB
  tomcat:
    # Above ROOST_MAX_REQUESTS, so that there is a thread to shed load with.
    threads.max: 320
    accept-count: 1024
    connection-timeout: 10s
    keep-alive-timeout: 60s
    max-keep-alive-requests: -1
logging.level:
  # Below this level Tomcat quotes the lines of a request that it cannot parse, and one may hold the internal token.
  org.apache.coyote: warn
  org.apache.tomcat.util.http: warn
