package dev.roost.common.service;

import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** What the services on Spring MVC import, along with {@code roost-servlet.yaml}. */
@Configuration(proxyBeanMethods = false)
@Import({ServiceConfiguration.class, ServiceFilter.class, Problems.class, VitalsEndpoint.class})
public class ServletConfiguration {}
