package dev.roost.gateway.edge;

import dev.roost.common.http.Headers;
import dev.roost.common.http.Problem;
import dev.roost.common.service.Reception;
import dev.roost.gateway.access.Credentials;
import dev.roost.gateway.dynamodb.AwsErrors;
import java.util.HashMap;
import java.util.Map;

/** A failure as a reply, in the protocol that the client speaks. */
public record Refusal(int status, Map<String, String> headers, byte[] body) {

    static Refusal of(Throwable error, boolean forDynamoDb, String requestId) {
        Problem problem = Reception.answerTo(error, "gateway");
        Map<String, String> headers = new HashMap<>(problem.headers());
        if (forDynamoDb) {
            AwsErrors.Worded worded = AwsErrors.word(problem, requestId);
            headers.putAll(worded.headers());
            return new Refusal(worded.status(), headers, worded.body());
        }
        headers.put("Content-Type", Problem.MEDIA_TYPE);
        if (problem.status() == 401) {
            headers.put("WWW-Authenticate", Credentials.CHALLENGE);
        } else if (problem.status() == 429) {
            // A rate limit knows better, and its own header takes this one's place.
            headers.put(Headers.RETRY_AFTER, "1");
        }
        return new Refusal(problem.status(), headers, problem.toJson());
    }
}
