package dev.roost.gateway.routing;

import io.netty.channel.EventLoop;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.util.concurrent.FastThreadLocal;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import reactor.netty.tcp.TcpClient;

/**
 * Kept-alive connections to the services. Each event loop has its own, so a request and its reply stay on one thread, and
 * nothing is locked. The limits on requests in progress bound their number.
 */
final class Lines implements Transport {
    private final TcpClient tcp;
    private final Transport secure;
    private final FastThreadLocal<Pool> pools = new FastThreadLocal<>();

    /** {@code secure} takes the instances that are called by TLS. */
    Lines(TcpClient tcp, Transport secure) {
        this.tcp = tcp;
        this.secure = secure;
    }

    /** It is called on the request's executor, which is an event loop. */
    @Override
    public Runnable send(URI instance, Upstream.Request request, HttpHeaders headers, Outcome outcome) {
        if (instance.getScheme().equals("https")) {
            return secure.send(instance, request, headers, outcome);
        }
        if (!pools.isSet()) {
            pools.set(new Pool(tcp.runOn((EventLoop) request.executor())));
        }
        Line.Errand errand = new Line.Errand(request, headers, outcome);
        pools.get().send(instance, errand);
        return errand::giveUp;
    }

    private static final class Pool implements Line.Keeper {
        private final TcpClient tcp;
        private final Map<URI, Deque<Line>> idle = new HashMap<>();

        Pool(TcpClient tcp) {
            this.tcp = tcp;
        }

        void send(URI instance, Line.Errand errand) {
            Deque<Line> lines = idle.get(instance);
            Line line = lines == null ? null : lines.poll();
            if (line != null) {
                line.run(errand);
                return;
            }
            tcp.host(instance.getHost())
                    .port(instance.getPort() < 0 ? 80 : instance.getPort())
                    .connect()
                    .subscribe(connection -> new Line(instance, connection.channel(), this).run(errand), errand::fail);
        }

        /** The last one used is the next, so that those beyond the need fall idle and close. */
        @Override
        public void keep(URI instance, Line line) {
            idle.computeIfAbsent(instance, first -> new ArrayDeque<>()).push(line);
        }

        @Override
        public void drop(URI instance, Line line) {
            idle.computeIfPresent(instance, (same, lines) -> {
                lines.remove(line);
                return lines.isEmpty() ? null : lines;
            });
        }
    }
}
