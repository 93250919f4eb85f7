package dev.roost.common.service;

import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** What each of the three services behind the gateway imports. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(ServiceSettings.class)
@Import({Reception.class, Drain.class, Telemetry.class})
public class ServiceConfiguration {}
