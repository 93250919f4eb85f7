package dev.roost.common.service;

/** For the services on Reactor Netty. */
public final class EventLoops {
    private EventLoops() {}

    /** It would start four at least. A loop without a core of its own finds less to do each time that it is woken. */
    public static void oneForEachCore() {
        System.getProperties()
                .putIfAbsent(
                        "reactor.netty.ioWorkerCount",
                        Integer.toString(Runtime.getRuntime().availableProcessors()));
    }
}
