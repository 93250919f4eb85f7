package dev.roost.fanout.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.roost.common.feed.Ref;
import dev.roost.common.feed.Tweet;
import dev.roost.common.http.Problem;
import dev.roost.common.ids.EventId;
import dev.roost.common.ids.UserId;
import dev.roost.fanout.json.JsonBody;
import dev.roost.fanout.tweets.Draft;
import dev.roost.fanout.tweets.TweetSettings;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A tweet, reply or retweet to import.
 *
 * @param id only in an archive
 * @param target what it answers or retweets
 */
record TweetRow(
        @Nullable EventId id,
        UserId author,
        long millis,
        Draft draft,
        @Nullable Pointer target,
        boolean retweet,
        boolean deleted) {
    private static final String[] FIELDS = {
        "id",
        "author",
        "created_at",
        "text",
        "mentions",
        "data",
        "external_id",
        "edited_at",
        "reply_to",
        "retweet_of",
        "deleted"
    };

    static TweetRow parse(String json, TweetSettings limits) {
        JsonBody row = new JsonBody(json.getBytes(UTF_8), FIELDS);
        EventId id = PastIds.given(row);
        Long millis = id == null ? PastIds.time(row, "created_at") : Long.valueOf(id.epochMillis());
        Pointer parent = Pointer.in(row, "reply_to");
        Pointer original = Pointer.in(row, "retweet_of");
        if (millis == null || (parent != null && original != null)) {
            throw Problem.badRequest(
                    "invalid_field", "a tweet needs created_at, and cannot have both reply_to and retweet_of");
        }
        boolean deleted = row.flag("deleted");
        return new TweetRow(
                id,
                UserId.parse(row.text("author"), "author"),
                millis,
                deleted || original != null
                        ? bare(row)
                        : edited(Draft.parse(row, limits), PastIds.time(row, "edited_at")),
                parent == null ? original : parent,
                original != null,
                deleted);
    }

    /** The text of a deleted tweet is not kept, and only tells it from its author's others. */
    private static Draft bare(JsonBody row) {
        String name = row.text("external_id");
        return new Draft(
                new Tweet.Content(Objects.requireNonNullElse(row.text("text"), ""), row.data(), null),
                List.of(),
                name == null ? null : Tweet.checkedExternalId(name));
    }

    private static Draft edited(Draft draft, @Nullable Long millis) {
        Tweet.Content content = new Tweet.Content(
                draft.content().text(), draft.content().data(), millis == null ? null : EventId.firstAt(millis));
        return new Draft(content, draft.mentions(), draft.externalId());
    }

    Staged staged() {
        String name = draft.externalId();
        Pointer key = id != null ? new Pointer.ById(id) : name == null ? null : new Pointer.ByName(author, name);
        return Staged.of(author, millis, key, target);
    }

    /** Whether only its author, time and text, or data in place of text, can tell that the ledger has it. */
    boolean isKnownByText() {
        return id == null && draft.externalId() == null && !retweet;
    }

    /** Without {@code found}, the tweet that its target shows, it stands alone. */
    Tweet toTweet(@Nullable Tweet found) {
        Ref original = retweet && found != null ? found.ref() : null;
        EventId own = id != null ? id : PastIds.of(millis, author, identity(original));
        // A conversation is read in id order, so a reply is above its parent even where its time is not.
        boolean lifts = found != null
                && (id == null ? !retweet || millis == found.id().epochMillis() : !retweet && !id.isAbove(found.id()));
        return new Tweet(
                lifts ? PastIds.above(requireNonNull(found).id(), own) : own,
                author,
                deleted ? null : retweet ? new Tweet.Content("", null, null) : draft.content(),
                draft.mentions(),
                draft.externalId(),
                retweet || found == null ? null : found.asParent(),
                original,
                true);
    }

    /** Two pictures without words, posted in the same second, are two tweets. */
    private String identity(@Nullable Ref original) {
        if (draft.externalId() != null) {
            return "name " + draft.externalId();
        }
        if (original != null) {
            return "retweet " + original.id();
        }
        Tweet.Content content = draft.content();
        return content.text().isEmpty() ? "data " + content.data() : "text " + content.text();
    }
}
