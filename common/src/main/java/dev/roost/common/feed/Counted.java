package dev.roost.common.feed;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.SerializableString;
import tools.jackson.core.io.SerializedString;

/** A tweet with its tally. */
public final class Counted {
    private final Tweet tweet;
    private final Tally tally;

    /** Every thread would make the same, so they may race to set it. */
    private volatile @Nullable SerializableString json;

    public Counted(Tweet tweet, Tally tally) {
        this.tweet = tweet;
        this.tally = tally;
    }

    public static Counted fresh(Tweet tweet) {
        return new Counted(tweet, Tally.none(tweet.id()));
    }

    public Tweet tweet() {
        return tweet;
    }

    public Tally tally() {
        return tally;
    }

    public Counted with(Tweet changed) {
        return new Counted(changed, tally);
    }

    public Counted with(Tally changed) {
        return new Counted(tweet, changed);
    }

    /** What {@code write} makes of this, which it is asked for only once. */
    public SerializableString json(Function<Counted, String> write) {
        SerializableString known = json;
        if (known == null) {
            known = new SerializedString(write.apply(this));
            known.asUnquotedUTF8(); // Its bytes are then there for every thread that sees it.

            json = known;
        }
        return known;
    }
}
