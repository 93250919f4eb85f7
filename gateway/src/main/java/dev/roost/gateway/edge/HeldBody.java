package dev.roost.gateway.edge;

import dev.roost.common.http.Problem;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.function.Supplier;

/** A body gathered whole. It is a copy on the heap, so it can be sent any number of times and cannot leak. */
public final class HeldBody {
    private final int maxBytes;
    private final Room.Claim claim;
    private final Supplier<Problem> tooLarge;
    private final ByteBuf bytes;
    private int announced;

    HeldBody(int maxBytes, Room.Claim claim, Supplier<Problem> tooLarge) {
        this.maxBytes = maxBytes;
        this.claim = claim;
        this.tooLarge = tooLarge;
        bytes = Unpooled.buffer(0, maxBytes);
    }

    /** For a reply that belongs to no client's connection. */
    public static HeldBody ofReply(int maxBytes) {
        return ofReply(maxBytes, new Room(maxBytes, Duration.ZERO).claim(() -> {}));
    }

    static HeldBody ofReply(int maxBytes, Room.Claim claim) {
        return new HeldBody(
                maxBytes,
                claim,
                () -> Problem.unprocessable(
                        "reply_too_large", "the reply would be over " + maxBytes + " bytes; ask for less"));
    }

    /** Refuses a body whose announced length is too much. Room is still taken only as its bytes arrive. */
    public void expect(long length) {
        checkFits(length);
        announced = (int) length;
    }

    private void checkFits(long more) {
        if (more > maxBytes - bytes.writerIndex()) {
            throw tooLarge.get();
        }
    }

    /** Copies {@code part}, which stays the caller's to release. */
    public void add(ByteBuf part) {
        int length = part.readableBytes();
        checkFits(length);
        if (length > bytes.writableBytes()) {
            int capacity = Math.max(
                    bytes.writerIndex() + length, Math.min(announced > 0 ? announced : maxBytes, bytes.capacity() * 2));
            if (!claim.hold(capacity)) {
                throw Problem.overloaded();
            }
            bytes.capacity(capacity);
        }
        bytes.writeBytes(part, part.readerIndex(), length);
    }

    public ByteBuffer contents() {
        return bytes.nioBuffer();
    }
}
