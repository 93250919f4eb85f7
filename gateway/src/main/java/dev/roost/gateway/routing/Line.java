package dev.roost.gateway.routing;

import static java.util.Objects.requireNonNull;

import dev.roost.common.retry.Deadline;
import dev.roost.gateway.edge.HeldBody;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.handler.timeout.IdleStateHandler;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.ClosedChannelException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One connection to an instance, which carries one attempt at a time. It is confined to its event loop. */
@SuppressWarnings("FutureReturnValueIgnored") // Closing ends whatever it carries.
final class Line extends SimpleChannelInboundHandler<HttpObject> {
    private final URI instance;
    private final Channel channel;
    private final Keeper keeper;
    private final Deadline lifetime = Deadline.after(ServiceClients.LIFETIME);
    private @Nullable Errand errand;

    /** Where a line waits between attempts. */
    interface Keeper {
        void keep(URI instance, Line line);

        void drop(URI instance, Line line);
    }

    /** One attempt, from before it has a line until its reply is whole. */
    static final class Errand {
        private final Upstream.Request request;
        private final HttpHeaders headers;
        private final Transport.Outcome outcome;
        private @Nullable Channel channel;
        private @Nullable ChannelFuture written;
        private @Nullable HttpResponse head;
        private @Nullable HeldBody body;
        private boolean over;

        Errand(Upstream.Request request, HttpHeaders headers, Transport.Outcome outcome) {
            this.request = request;
            this.headers = headers;
            this.outcome = outcome;
        }

        void giveUp() {
            if (!over && channel != null) {
                channel.close();
            }
            over = true;
        }

        void fail(Throwable error) {
            if (!over) {
                giveUp();
                outcome.failed(error);
            }
        }
    }

    Line(URI instance, Channel channel, Keeper keeper) {
        this.instance = instance;
        this.channel = channel;
        this.keeper = keeper;
        channel.pipeline()
                .addFirst(
                        new IdleStateHandler(ServiceClients.LONGEST_IDLE.toSeconds(), 0, 0, TimeUnit.SECONDS),
                        new HttpClientCodec(
                                new HttpDecoderConfig().setMaxHeaderSize(ServiceClients.MAX_HEADER_BYTES),
                                false,
                                false),
                        this);
        channel.config().setAutoRead(true);
    }

    void run(Errand next) {
        if (next.over) {
            keeper.keep(instance, this);
            return;
        }
        errand = next;
        next.channel = channel;
        next.written = channel.writeAndFlush(new DefaultFullHttpRequest(
                        HttpVersion.HTTP_1_1,
                        next.request.method(),
                        instance.getRawPath() + next.request.pathAndQuery(),
                        Unpooled.wrappedBuffer(next.request.body()),
                        next.headers.set(HttpHeaderNames.HOST, instance.getRawAuthority()),
                        EmptyHttpHeaders.INSTANCE))
                .addListener(ChannelFutureListener.FIRE_EXCEPTION_ON_FAILURE);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpObject part) throws IOException {
        Errand current = errand;
        if (current == null || current.over || part.decoderResult().isFailure()) {
            throw new IOException(
                    "the reply is unasked for or broken", part.decoderResult().cause());
        }
        if (part instanceof HttpResponse head) {
            current.head = head;
            current.body = current.request.rooms().get();
            current.body.expect(HttpUtil.getContentLength(head, 0L));
        }
        if (part instanceof HttpContent content) {
            requireNonNull(current.body).add(content.content());
        }
        if (part instanceof LastHttpContent) {
            finish(current, requireNonNull(current.head));
        }
    }

    private void finish(Errand done, HttpResponse head) {
        errand = null;
        done.over = true;
        // A refusal may come before the whole request has left.
        if (HttpUtil.isKeepAlive(head) && requireNonNull(done.written).isSuccess() && !lifetime.hasPassed()) {
            keeper.keep(instance, this);
        } else {
            channel.close();
        }
        done.outcome.succeeded(new Reply(
                head.status().code(), head.headers(), requireNonNull(done.body).contents(), null));
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof IdleStateEvent && errand == null) {
            end(new ClosedChannelException());
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        end(new ClosedChannelException());
        context.fireChannelInactive();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable error) {
        end(error);
    }

    private void end(Throwable cause) {
        keeper.drop(instance, this);
        channel.close();
        if (errand != null) {
            errand.fail(cause);
        }
    }
}
