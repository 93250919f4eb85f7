package dev.roost.gateway.routing;

import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.HttpContent;

/**
 * Swaps each part of a reply for a copy that needs no release. Reactor Netty's client loses the parts that it has queued
 * when a call is cancelled just as its reply arrives.
 */
final class OntoHeap extends ChannelInboundHandlerAdapter {

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (message instanceof HttpContent part && part.content().isReadable()) {
            HttpContent copy = part.replace(Unpooled.wrappedBuffer(ByteBufUtil.getBytes(part.content())));
            part.release();
            context.fireChannelRead(copy);
        } else {
            context.fireChannelRead(message);
        }
    }
}
