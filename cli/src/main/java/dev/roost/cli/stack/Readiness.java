package dev.roost.cli.stack;

import dev.roost.common.http.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One answer of {@code /readyz}. A refusal carries its problem's code and detail. */
record Readiness(boolean ready, String code, String detail) {
    private static final int TIMEOUT_MILLIS = 3000;
    private static final int MOST_BYTES = 16 << 10;

    static Readiness of(URI server) {
        try {
            HttpURLConnection call =
                    (HttpURLConnection) server.resolve("/readyz").toURL().openConnection(Proxy.NO_PROXY);
            call.setConnectTimeout(TIMEOUT_MILLIS);
            call.setReadTimeout(TIMEOUT_MILLIS);
            call.setRequestProperty("Accept", "*/*");
            try {
                return call.getResponseCode() == 200 ? new Readiness(true, "", "") : refusal(call);
            } finally {
                call.disconnect();
            }
        } catch (IOException | JacksonException e) {
            return new Readiness(false, "", "no answer from " + server);
        }
    }

    boolean needsRebuild() {
        return code.equals(Problem.REBUILD_REQUIRED);
    }

    private static Readiness refusal(HttpURLConnection call) throws IOException {
        InputStream body = call.getErrorStream();
        JsonNode problem = JsonMapper.shared().readTree(body == null ? new byte[0] : body.readNBytes(MOST_BYTES));
        return new Readiness(
                false,
                problem.path("code").asString(""),
                problem.path("detail").asString("status " + call.getResponseCode()));
    }
}
