package dev.roost.timeline.reading;

import dev.roost.common.feed.Counted;
import dev.roost.common.http.Codecs;
import dev.roost.common.ids.UserId;
import dev.roost.common.views.TweetView;
import dev.roost.common.views.View;
import java.util.stream.Stream;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.JacksonSerializable;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.jsontype.TypeSerializer;

/** A {@link TweetView} whose JSON stays with the cached tweet. */
record WrittenTweet(Counted tweet) implements View, JacksonSerializable {
    @Override
    public void serialize(JsonGenerator out, SerializationContext context) {
        out.writeRawValue(tweet.json(counted -> Codecs.JSON.writeValueAsString(TweetView.of(counted))));
    }

    @Override
    public void serializeWithType(JsonGenerator out, SerializationContext context, TypeSerializer types) {
        serialize(out, context);
    }

    @Override
    public Stream<UserId> named() {
        return TweetView.of(tweet).named();
    }
}
