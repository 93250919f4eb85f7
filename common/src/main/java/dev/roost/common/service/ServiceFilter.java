package dev.roost.common.service;

import dev.roost.common.http.Problem;
import io.opentelemetry.context.Scope;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.servlet.HandlerMapping;

/** Leads each request past the {@link Reception}, and gives its handler the request attribute {@code deadline}. */
final class ServiceFilter extends OncePerRequestFilter {
    private final Reception reception;

    ServiceFilter(Reception reception) {
        this.reception = reception;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        Reception.Guest guest = reception.receive(request::getHeader);
        Scope scope = guest.enter();
        try (scope) {
            Problem refusal = guest.refusal();
            if (refusal == null) {
                request.setAttribute("deadline", guest.deadline());
                chain.doFilter(request, response);
            } else {
                Problems.write(refusal, response);
            }
        } finally {
            Object pattern = request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE);
            guest.leave(
                    pattern == null ? Reception.NO_ROUTE : request.getMethod() + " " + pattern, response.getStatus());
        }
    }
}
