package dev.roost.system.faults.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roost.system.faults.history.Span;
import dev.roost.system.support.Api;
import dev.roost.system.support.Request;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Load that costs little to make, since it shares the machine with what it measures: one thread, ready-made requests and
 * kept-alive connections. It reads no body, and ignores {@code Retry-After}.
 */
public final class Flood implements AutoCloseable {
    /** The gateway holds a request for a while before it refuses, so these bound what can be sent. */
    public static final int MOST_CONNECTIONS = 14_000;

    private static final long SECOND = 1_000_000_000;

    private final InetSocketAddress gateway;
    private final List<byte[]> requests = new ArrayList<>();
    private final Selector selector = Selector.open();
    private final Deque<Link> idle = new ArrayDeque<>();
    private final ByteBuffer buffer = ByteBuffer.allocate(64 << 10);
    private Tally current = new Tally();
    private int inFlight;
    private int next;

    /** One second: what was sent in it, with the latencies of what succeeded of that, and what ended in it. */
    public static final class Tally {
        private final List<Long> latencies = new ArrayList<>();
        private final Map<Integer, Integer> statuses = new TreeMap<>();
        private int sent;

        public int sent() {
            return sent;
        }

        /** A 503 without {@code Retry-After} counts as 500. */
        public Map<Integer, Integer> statuses() {
            return statuses;
        }

        public int goodput() {
            return statuses.getOrDefault(200, 0) + statuses.getOrDefault(201, 0);
        }

        public static double millisAt(double quantile, List<Tally> seconds) {
            List<Long> sorted = seconds.stream()
                    .flatMap(second -> second.latencies.stream())
                    .sorted()
                    .toList();
            return sorted.isEmpty() ? Double.NaN : sorted.get((int) (quantile * (sorted.size() - 1))) / 1e6;
        }
    }

    /** Sends the {@code mix} over and over, in a shuffled order. */
    public Flood(Api api, List<Request> mix) throws IOException {
        URI url = URI.create(api.url());
        gateway = new InetSocketAddress(url.getHost(), url.getPort());
        mix.forEach(request -> requests.add(encode(api, request)));
        Collections.shuffle(requests, new Random(1));
    }

    private static byte[] encode(Api api, Request request) {
        StringBuilder text =
                new StringBuilder(request.method() + " " + request.path() + " HTTP/1.1\r\nHost: roost\r\n");
        Stream.of(api.headers(), request.headers())
                .forEach(headers -> headers.forEach((name, value) -> text.append(name + ": " + value + "\r\n")));
        return (text + "Content-Length: " + request.body().length + "\r\n\r\n" + new String(request.body(), UTF_8))
                .getBytes(UTF_8);
    }

    /** Closed loop: keeps so many requests in flight. */
    public List<Tally> saturate(int concurrency, int seconds) throws IOException {
        return run(seconds, elapsed -> inFlight < concurrency);
    }

    /** Open loop: sends at this rate whatever the replies do, as far as the connections reach. */
    public List<Tally> offer(int perSecond, int seconds) throws IOException {
        return run(seconds, elapsed -> current.sent < perSecond * elapsed / SECOND && inFlight < MOST_CONNECTIONS);
    }

    private List<Tally> run(int seconds, LongPredicate isDue) throws IOException {
        List<Tally> tallies = new ArrayList<>();
        for (long start = Span.now(); tallies.size() < seconds; start += SECOND) {
            current = new Tally();
            tallies.add(current);
            for (long elapsed = Span.now() - start; elapsed < SECOND; elapsed = Span.now() - start) {
                while (isDue.test(elapsed)) {
                    (idle.isEmpty() ? new Link() : idle.pop()).send();
                }
                // Waking for each reply would cost more than all the rest.
                LockSupport.parkNanos(1_000_000);
                selector.selectNow(key -> ((Link) key.attachment()).receive());
            }
        }
        return tallies;
    }

    @Override
    public void close() throws IOException {
        for (SelectionKey key : selector.keys()) {
            key.channel().close();
        }
        selector.close();
    }

    private final class Link {
        private final SocketChannel channel = SocketChannel.open(gateway);
        private @Nullable Tally sentIn;
        private long sentAt;
        private int status;
        private int bytesLeft;
        private boolean closing;

        Link() throws IOException {
            channel.setOption(StandardSocketOptions.TCP_NODELAY, true)
                    .configureBlocking(false)
                    .register(selector, SelectionKey.OP_READ, this);
        }

        void send() throws IOException {
            sentIn = current;
            sentAt = Span.now();
            status = Traffic.NO_REPLY;
            current.sent++;
            inFlight++;
            channel.write(ByteBuffer.wrap(requests.get(next++ % requests.size())));
        }

        void receive() {
            try {
                int count = channel.read(buffer.clear());
                if (count < 0) {
                    status = Traffic.NO_REPLY;
                    closing = true;
                } else if (status == Traffic.NO_REPLY) {
                    readHead(count);
                }
                bytesLeft -= count;
                if (count < 0 || bytesLeft == 0) {
                    finish();
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        /** On loopback a head arrives in one piece. */
        private void readHead(int count) {
            String text = new String(buffer.array(), 0, Math.min(count, 1024), StandardCharsets.ISO_8859_1);
            String head = text.substring(0, text.indexOf("\r\n\r\n") + 4).toLowerCase(Locale.ROOT);
            int length = head.indexOf("content-length: ") + "content-length: ".length();
            bytesLeft = head.length() + Integer.parseInt(head, length, head.indexOf('\r', length), 10);
            status = Integer.parseInt(head, 9, 12, 10);
            status = status == 503 && !head.contains("retry-after:") ? 500 : status;
            closing = head.contains("connection: close");
        }

        private void finish() throws IOException {
            if (sentIn == null) {
                idle.remove(this);
            } else {
                inFlight--;
                current.statuses.merge(status, 1, Integer::sum);
                if (status / 100 == 2) {
                    sentIn.latencies.add(Span.now() - sentAt);
                }
                sentIn = null;
            }
            if (closing) {
                channel.close();
            } else {
                idle.push(this);
            }
        }
    }
}
