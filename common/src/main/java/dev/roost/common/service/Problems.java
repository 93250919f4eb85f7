package dev.roost.common.service;

import dev.roost.common.http.Problem;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Locale;
import java.util.Objects;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.springframework.http.HttpStatus;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.util.DisconnectedClientHelper;

/** The one place where a service's errors become HTTP replies. */
@RestControllerAdvice
final class Problems {

    @ExceptionHandler
    void handle(Exception error, HttpServletResponse response) throws IOException {
        if (error instanceof Problem problem) {
            write(problem, response);
        } else if (error instanceof ErrorResponse known && known.getStatusCode().is4xxClientError()) {
            known.getHeaders().toSingleValueMap().forEach(response::setHeader);
            HttpStatus status = HttpStatus.valueOf(known.getStatusCode().value());
            String detail = Objects.requireNonNullElse(known.getBody().getDetail(), status.getReasonPhrase());
            write(new Problem(status.value(), status.name().toLowerCase(Locale.ROOT), detail), response);
        } else if (error instanceof InvalidParameterException) {
            write(Problem.badRequest("invalid_query", "the query string is not well-formed"), response);
        } else if (!DisconnectedClientHelper.isClientDisconnectedException(error)) {
            write(Reception.answerTo(error, "service"), response);
        }
    }

    static void write(Problem problem, HttpServletResponse response) throws IOException {
        byte[] body = problem.toJson();
        response.setStatus(problem.status());
        problem.headers().forEach(response::setHeader);
        response.setContentType(Problem.MEDIA_TYPE);
        response.setContentLength(body.length);
        response.getOutputStream().write(body);
    }
}
