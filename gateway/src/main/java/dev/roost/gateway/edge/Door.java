package dev.roost.gateway.edge;

import static java.util.Objects.requireNonNull;

import dev.roost.common.http.Problem;
import dev.roost.common.retry.Deadline;
import dev.roost.gateway.access.Caller;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.DuplexChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One client's connection, between Netty's HTTP codec and whoever answers. A request is handed on only once it has arrived
 * whole, passed its checks and got a slot. Whenever it is the client's turn, a timer runs.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails closes the channel, and closing cleans up.
final class Door extends ChannelDuplexHandler {
    private static final Logger LOG = LoggerFactory.getLogger(Door.class);

    /** The codec keeps a buffer as large as a connection's longest head. Each this many bytes count as a connection. */
    private static final int HEAD_BYTES_A_PLACE = 24 * 1024;

    /** Lets a request in that was on its way when the gateway began to stop. */
    private static final Duration LAST_CALL = Duration.ofMillis(500);

    private enum State {
        IDLE,
        RECEIVING,
        ANSWERING,
        CLOSING
    }

    private final Edge edge;
    private final DuplexChannel channel;
    private final Room.Claim place;
    private final Deadline lifetime;
    private State state = State.IDLE;
    private boolean keepAlive = true;
    private boolean streaming;
    private int places = 1;
    private int unfinishedHeadBytes;
    private @Nullable Exchange exchange;
    private @Nullable Future<?> timer;

    Door(Edge edge, DuplexChannel channel) {
        this.edge = edge;
        this.channel = channel;
        lifetime = Deadline.after(edge.settings().connectionLifetime());
        place = edge.connections().claim(this::putOut);
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        context.fireChannelActive();
        if (place.hold(places)) {
            awaitClient(State.IDLE, edge.settings().receiveTimeout());
        } else {
            hangUp();
        }
    }

    /** Called ahead of the codec, which says nothing of a head until it is whole. */
    void bytesArrived() {
        if (state == State.IDLE) {
            state = State.RECEIVING;
            place.stopWaiting();
            place.waitForClient();
            Duration limit = edge.settings().receiveTimeout();
            setTimer(limit, () -> {
                refuse(new Problem(
                        408, "request_timeout", "the request must arrive within " + limit.toMillis() + " ms"));
            });
        }
    }

    /** Called once the codec has had {@code count} more bytes. */
    void bytesDecoded(int count) {
        boolean inHead = state == State.RECEIVING && exchange == null;
        unfinishedHeadBytes = inHead ? unfinishedHeadBytes + count : 0;
        if (!makeRoomForHead(unfinishedHeadBytes)) {
            hangUp();
        }
    }

    private boolean makeRoomForHead(int bytes) {
        int needed = 1 + bytes / HEAD_BYTES_A_PLACE;
        if (needed <= places) {
            return true;
        }
        places = needed;
        return place.hold(places);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        try {
            bytesArrived();
            if (state == State.RECEIVING) {
                receive(context, (HttpObject) message);
            } else {
                // Pipelined requests are not queued. Closing after this reply tells the client to send them again.
                keepAlive = false;
            }
        } catch (Problem problem) {
            refuse(problem);
        } finally {
            ReferenceCountUtil.release(message);
        }
    }

    private void receive(ChannelHandlerContext context, HttpObject part) {
        if (part instanceof HttpRequest head) {
            exchange = new Exchange(edge, head, this::putOut);
            keepAlive = HttpUtil.isKeepAlive(head);
            if (!makeRoomForHead(head.uri().length())) {
                throw Problem.overloaded();
            }
        }
        Admission.checkDecoded(part);
        Exchange current = requireNonNull(exchange);
        // A request without a body is checked at its end, which follows at once, so that its connection can be kept.
        if (part instanceof HttpRequest head && current.announcesBody()) {
            current.admit();
            if (HttpUtil.is100ContinueExpected(head)) {
                context.writeAndFlush(new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.CONTINUE));
            }
        }
        if (part instanceof HttpContent content) {
            current.receive(content.content());
        }
        if (part instanceof LastHttpContent) {
            state = State.ANSWERING;
            cancelTimer();
            place.stopWaiting();
            CompletableFuture<Caller> caller = current.arrived();
            caller.whenCompleteAsync(
                    (found, failure) -> identified(context, current, found, failure),
                    caller.isDone() ? Runnable::run : channel.eventLoop());
        }
    }

    private void identified(
            ChannelHandlerContext context, Exchange current, Caller caller, @Nullable Throwable failure) {
        if (exchange != current) {
            return;
        }
        if (failure != null) {
            refuse(failure);
            return;
        }
        try {
            current.letIn(caller, channel);
        } catch (RuntimeException refusal) {
            refuse(refusal);
            return;
        }
        if (current.isStream()) {
            // Streams have a bound of their own, and leave the places to connections that come and go.
            streaming = true;
            place.hold(places - 1L);
        }
        awaitSlot(context, current);
    }

    private void awaitSlot(ChannelHandlerContext context, Exchange current) {
        Runnable proceed = () -> {
            // It may have been refused, or lost its client, since the slot came.
            if (current.holdsSlot()) {
                cancelTimer();
                handOn(context, current);
            }
        };
        if (current.askForSlot(() -> channel.eventLoop().execute(proceed))) {
            proceed.run();
        } else {
            setTimer(current.patience(), () -> refuse(Problem.overloaded()));
        }
    }

    private void handOn(ChannelHandlerContext context, Exchange current) {
        Visit visit = current.visit(channel.eventLoop());
        try {
            if (!current.forward(visit, reply -> send(context, reply))) {
                channel.attr(Visit.CURRENT).set(visit);
                context.fireChannelRead(current.cleanHead()).fireChannelRead(LastHttpContent.EMPTY_LAST_CONTENT);
            }
        } catch (RuntimeException e) {
            refuse(e);
        }
    }

    private void refuse(Throwable cause) {
        // What is left of a request that was cut short could be taken for the next one.
        keepAlive &= state == State.ANSWERING;
        state = State.ANSWERING;
        if (exchange == null) {
            exchange = Exchange.headless(edge);
        }
        send(channel.pipeline().context(this), exchange.refusal(cause));
    }

    private void send(ChannelHandlerContext context, FullHttpResponse reply) {
        write(context, reply, context.newPromise());
        context.flush();
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        if (message instanceof HttpResponse reply && exchange != null) {
            OpenStream stream = exchange.streamBegunBy(reply);
            if (stream != null) {
                context.pipeline().addAfter(context.name(), "stream", stream);
            }
            keepAlive &= !streaming && !edge.isStopping() && !lifetime.hasPassed();
            exchange.answer(reply, keepAlive);
            channel.attr(Visit.CURRENT).set(null);
        }
        ChannelPromise written = promise.unvoid();
        if (message instanceof LastHttpContent && exchange != null) {
            awaitClient(State.ANSWERING, edge.settings().idleTimeout());
            written.addListener(outcome -> answered(outcome.isSuccess()));
        }
        context.write(message, written);
    }

    private void answered(boolean delivered) {
        endExchange();
        if (!delivered || streaming) {
            state = State.CLOSING;
            hangUp();
        } else if (keepAlive) {
            awaitClient(State.IDLE, edge.settings().idleTimeout());
        } else {
            // Closing with bytes unread would reset the connection, and could cost the client its reply.
            channel.shutdownOutput();
            awaitClient(State.CLOSING, edge.settings().receiveTimeout());
        }
    }

    private void awaitClient(State next, Duration limit) {
        state = next;
        place.waitForClient();
        setTimer(next != State.ANSWERING && edge.isStopping() ? LAST_CALL : limit, this::hangUp);
        channel.read();
    }

    /** A stopping server closes each connection that Spring is not busy with, even one with a request on its way. */
    @Override
    public void close(ChannelHandlerContext context, ChannelPromise promise) {
        if (!edge.isStopping()) {
            context.close(promise);
            return;
        }
        channel.closeFuture().addListener(closed -> promise.trySuccess());
        if (channel.isActive() && (state == State.IDLE || state == State.CLOSING)) {
            setTimer(LAST_CALL, this::hangUp);
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        context.fireChannelReadComplete();
        context.read();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        state = State.CLOSING;
        cancelTimer();
        endExchange();
        place.close();
        context.fireChannelInactive();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable error) {
        if (!(error instanceof IOException)) {
            LOG.warn("A client's connection failed unexpectedly; closing it", error);
        }
        hangUp();
    }

    private void hangUp() {
        if (channel.isOpen()) {
            channel.pipeline().context(this).close();
        }
    }

    private void putOut() {
        channel.eventLoop().execute(this::hangUp);
    }

    private void endExchange() {
        if (exchange != null) {
            exchange.close();
            exchange = null;
        }
    }

    private void setTimer(Duration delay, Runnable action) {
        cancelTimer();
        timer = channel.eventLoop().schedule(action, delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    private void cancelTimer() {
        if (timer != null) {
            timer.cancel(false);
            timer = null;
        }
    }
}
