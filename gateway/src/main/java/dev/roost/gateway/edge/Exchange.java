package dev.roost.gateway.edge;

import static java.util.Objects.requireNonNull;

import dev.roost.common.http.Headers;
import dev.roost.common.http.Problem;
import dev.roost.common.retry.Deadline;
import dev.roost.common.tracing.Hop;
import dev.roost.gateway.access.Caller;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.util.AsciiString;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** One request and its reply, with all that they hold of the {@link Edge}. Confined to its connection's thread. */
final class Exchange {
    /** What a request is counted as when its client left before the answer. Its wait still counts as latency. */
    private static final int ABANDONED = 499;

    private final Edge edge;
    private final HttpRequest head;
    private final Runnable putOut;
    private final HttpHeaders replyHeaders;
    private @Nullable Admitted admitted;
    private @Nullable Caller caller;
    private @Nullable HeldBody body;
    private Slots.@Nullable Turn turn;
    private @Nullable OpenStream stream;
    private @Nullable Deadline running;
    private Hop hop = Hop.NONE;
    private Runnable giveUp = () -> {};

    private record Admitted(Admission.Pass pass, Slots slots, Room.Claim requestClaim, Room.Claim replyClaim) {}

    Exchange(Edge edge, HttpRequest head, Runnable putOut) {
        this.edge = edge;
        this.head = head;
        this.putOut = putOut;
        replyHeaders = edge.admission().replyHeaders(head);
    }

    /** For refusing a request whose head never came whole. */
    static Exchange headless(Edge edge) {
        return new Exchange(edge, new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.GET, "/"), () -> {});
    }

    boolean announcesBody() {
        return HttpUtil.isTransferEncodingChunked(head) || HttpUtil.getContentLength(head, 0L) > 0;
    }

    /** Refuses what can be refused before the body is taken in. */
    void admit() {
        Admission.Pass pass = edge.admission().check(head, replyHeaders);
        Edge.Lane lane = edge.laneOf(pass.endpoint());
        admitted = new Admitted(
                pass,
                lane.slots(),
                lane.requestBytes().claim(putOut),
                lane.replyBytes().claim(putOut));
        if (pass.proof() instanceof Guard.Proof.InHead proof
                && proof.caller().isDone()
                && !proof.caller().isCompletedExceptionally()) {
            authorize(proof.caller().join());
        }
        int limit = pass.endpoint().maxBodyBytes();
        body = new HeldBody(
                limit,
                admitted.requestClaim(),
                () -> new Problem(413, "body_too_large", "the body must be at most " + describe(limit)));
        body.expect(HttpUtil.getContentLength(head, 0L));
    }

    private void authorize(Caller found) {
        caller = found;
        edge.admission().authorize(found, pass(), replyHeaders);
    }

    private Admission.Pass pass() {
        return requireNonNull(admitted).pass();
    }

    private static String describe(int bytes) {
        int kilobytes = bytes / 1024;
        return (kilobytes < 1024 ? kilobytes + " KB" : kilobytes / 1024 + " MB") + " (" + bytes + " bytes)";
    }

    void receive(ByteBuf part) {
        if (part.isReadable()) {
            requireNonNull(body).add(part);
            requireNonNull(admitted).requestClaim().waitForClient();
        }
    }

    /** The request has arrived whole, and its deadline starts. Finding its caller may take another thread. */
    CompletableFuture<Caller> arrived() {
        if (admitted == null) {
            admit();
        }
        requireNonNull(admitted).requestClaim().stopWaiting();
        running = Deadline.after(edge.service().deadline());
        return pass().proof().caller(requireNonNull(body).contents());
    }

    void letIn(Caller found, Channel channel) {
        if (caller == null) {
            authorize(found);
        }
        if (pass().endpoint().handler() == Endpoint.Handler.STREAM) {
            stream = edge.streams().open(found, channel, putOut);
        }
        // Strangers get no spans, or they could flood the collector by asking to be sampled.
        if (!pass().endpoint().isOpenToAll()) {
            hop = edge.tracing().begin(head.headers()::get);
        }
    }

    boolean isStream() {
        return stream != null;
    }

    /** Returns false if it has to queue, and then {@code onSlot} may be called on any thread. */
    boolean askForSlot(Runnable onSlot) {
        turn = requireNonNull(admitted).slots().ask(onSlot);
        return !turn.queued;
    }

    boolean holdsSlot() {
        return turn != null && turn.holdsSlot();
    }

    /** How long it may queue. A stream has all its deadline, since an EventSource does not come back after a refusal. */
    Duration patience() {
        return stream == null
                ? requireNonNull(admitted).slots().patience(edge.service().deadline())
                : requireNonNull(running).remaining();
    }

    /** Once it holds a slot. A stream's deadline starts anew here, as it may have queued behind thousands. */
    Visit visit(EventLoop loop) {
        Admitted call = requireNonNull(admitted);
        if (stream != null) {
            running = Deadline.after(edge.service().deadline());
        }
        return new Visit(
                call.pass(),
                requireNonNull(caller),
                requireNonNull(body).contents(),
                call.replyClaim(),
                stream == null ? Mono.empty() : stream.ended(),
                requireNonNull(running),
                hop,
                loop);
    }

    /** Returns false if the request is for Spring to answer. */
    boolean forward(Visit visit, Consumer<FullHttpResponse> answer) {
        Forwarder forwarder = edge.laneOf(visit.endpoint()).forwarder();
        if (forwarder != null) {
            giveUp = forwarder.forward(visit, answer);
        }
        return forwarder != null;
    }

    /** The request as Spring sees it. Its body travels in the {@link Visit}. */
    HttpRequest cleanHead() {
        return new DefaultHttpRequest(
                HttpVersion.HTTP_1_1, head.method(), pass().target().pathAndQuery(), pass().headers());
    }

    FullHttpResponse refusal(Throwable error) {
        Refusal refusal = Refusal.of(error, Admission.isForDynamoDb(head), replyHeaders.get(Headers.REQUEST_ID));
        FullHttpResponse reply = new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1,
                HttpResponseStatus.valueOf(refusal.status()),
                Unpooled.wrappedBuffer(refusal.body()));
        refusal.headers().forEach(reply.headers()::set);
        HttpUtil.setContentLength(reply, refusal.body().length);
        return reply;
    }

    /** The stream that {@code reply} begins, if it begins one. */
    @Nullable
    OpenStream streamBegunBy(HttpResponse reply) {
        if (stream == null || reply.status().code() != 200) {
            return null;
        }
        if (head.method().equals(HttpMethod.HEAD)) {
            stream.end();
        }
        if (!head.protocolVersion().isKeepAliveDefault()) {
            HttpUtil.setTransferEncodingChunked(reply, false); // HTTP/1.0 has no chunks.
        }
        return stream;
    }

    /** Every reply leaves through here, whoever made it. */
    void answer(HttpResponse reply, boolean keepAlive) {
        HttpHeaders headers = reply.headers();
        List<CharSequence> internal = new ArrayList<>(0);
        headers.iteratorCharSequence().forEachRemaining(header -> {
            if (AsciiString.regionMatchesAscii(
                    header.getKey(), true, 0, Headers.INTERNAL_PREFIX, 0, Headers.INTERNAL_PREFIX.length())) {
                internal.add(header.getKey());
            }
        });
        internal.forEach(headers::remove);
        headers.setAll(replyHeaders);
        if (!keepAlive || !head.protocolVersion().isKeepAliveDefault()) {
            headers.set(HttpHeaderNames.CONNECTION, keepAlive ? "keep-alive" : "close");
        }
        record(
                headers.get(Headers.TRACK, edge.service().track()),
                reply.status().code());
        releaseRequest();
        if (admitted != null) {
            admitted.replyClaim().waitForClient();
        }
    }

    /** Latency runs from the request's last byte to the reply's first, so slow clients and streams spend no budget. */
    private void record(String track, int status) {
        String route = admitted == null ? "none" : pass().endpoint().route();
        String requestId = replyHeaders.get(Headers.REQUEST_ID);
        edge.metrics().record(route, track, status, running == null ? Duration.ZERO : running.elapsed());
        hop.answered(route, status, requestId);
        if (caller != null) {
            edge.audit().note(caller, pass().endpoint(), pass().target(), status, requestId);
        }
        running = null;
    }

    private void releaseRequest() {
        if (turn != null) {
            turn.close();
        }
        body = null;
        if (admitted != null) {
            admitted.requestClaim().close();
        }
    }

    void close() {
        giveUp.run();
        if (running != null) {
            record(edge.service().track(), ABANDONED);
        }
        releaseRequest();
        if (admitted != null) {
            admitted.replyClaim().close();
        }
        if (stream != null) {
            edge.streams().close(stream);
        }
    }
}
